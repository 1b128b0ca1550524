// All that an application usually needs. Tests add the headers in `testing/`.
#pragma once

#include <vergence/app/app.hpp>
#include <vergence/core/error.hpp>
#include <vergence/gltf/gltf.hpp>
#include <vergence/interact/controls.hpp>
#include <vergence/interact/hand_models.hpp>
#include <vergence/interact/walker.hpp>
#include <vergence/math/math.hpp>
#include <vergence/rig/gestures.hpp>
#include <vergence/rig/sticks.hpp>
#include <vergence/scene/prefab.hpp>
#include <vergence/scene/shapes.hpp>

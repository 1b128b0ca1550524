// All that an application usually needs. Tests add the headers in `testing/`.
#pragma once

#include <vergence/app/app.hpp>
#include <vergence/audio/audio.hpp>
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

// Dear ImGui is on the include path of a program that links `vergence::ui`.
#if __has_include(<imgui.h>)
#include <vergence/ui/ui.hpp>
#endif

// The whole of the maths library, apart from the opt-in headers: chrono.hpp, fmt.hpp, stream.hpp,
// systems.hpp and those in interop/.
#pragma once

#include <vergence/math/builders.hpp>
#include <vergence/math/camera.hpp>
#include <vergence/math/convert.hpp>
#include <vergence/math/euler.hpp>
#include <vergence/math/frustum.hpp>
#include <vergence/math/heading.hpp>
#include <vergence/math/intersect.hpp>
#include <vergence/math/inverse.hpp>
#include <vergence/math/layouts.hpp>
#include <vergence/math/look_at.hpp>
#include <vergence/math/motion.hpp>
#include <vergence/math/orthographic.hpp>
#include <vergence/math/overlap.hpp>
#include <vergence/math/products.hpp>
#include <vergence/math/rotations.hpp>
#include <vergence/math/shapes.hpp>

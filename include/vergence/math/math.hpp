// The whole of the maths library, apart from the opt-in printing and interop headers.
#pragma once

#include <vergence/math/camera.hpp>
#include <vergence/math/heading.hpp>
#include <vergence/math/products.hpp>
#include <vergence/math/shapes.hpp>

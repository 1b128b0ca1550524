// Checking where things are, and putting boxes in scenes.
#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <vergence/math/heading.hpp>
#include <vergence/scene/scene.hpp>
#include <vergence/scene/shapes.hpp>

namespace vergence::test {

template <class Value>
::testing::AssertionResult is_at(const Value& actual, const Vec3& expected,
                                 float tolerance = 1e-3F) {
    if (length(actual.xyz() - expected) <= tolerance) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure()
           << fmt::format("it is ({}, {}, {}), not ({}, {}, {})", actual.x, actual.y, actual.z,
                          expected.x, expected.y, expected.z);
}

inline float yaw_of(const Quat& rotation) {
    return to_heading(rotation).yaw.degrees();
}

/// From one corner to the opposite one. With a colour it is unlit.
inline Node add_box(Scene& scene, const Vec3& low, const Vec3& high,
                    const std::optional<Color>& color = {}) {
    return scene.add_node(
        {.mesh = scene.add(make_box(high - low)),
         .material = color ? scene.add(Material{.base_color = *color, .shading = Shading::unlit})
                           : MaterialId{},
         .position = Point<Parent>((low + high) / 2)});
}

}  // namespace vergence::test

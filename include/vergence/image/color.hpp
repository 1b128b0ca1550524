// Colours, which are always linear in memory.
#pragma once

#include <cstdint>

#include <vergence/math/vector.hpp>

namespace vergence {

/// The sRGB transfer function and its inverse, both over 0 to 1.
float srgb_to_linear(float encoded);
float linear_to_srgb(float linear);

/// Linear light with straight alpha. White by default.
struct Color {
    float r = 1, g = 1, b = 1, a = 1;

    /// From the numbers that a colour picker shows.
    static Color from_srgb(std::uint8_t red, std::uint8_t green, std::uint8_t blue);

    constexpr Vec3 rgb() const { return {r, g, b}; }
    constexpr Vec4 rgba() const { return {r, g, b, a}; }
    friend bool operator==(const Color&, const Color&) = default;
};

}  // namespace vergence

#include <vergence/image/color.hpp>

namespace vergence {

float srgb_to_linear(float encoded) {
    return encoded <= 0.04045F ? encoded / 12.92F : std::pow((encoded + 0.055F) / 1.055F, 2.4F);
}

float linear_to_srgb(float linear) {
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * std::pow(linear, 1 / 2.4F) - 0.055F;
}

Color Color::from_srgb(std::uint8_t red, std::uint8_t green, std::uint8_t blue) {
    const auto decode = [](std::uint8_t value) { return srgb_to_linear(value / 255.0F); };
    return {decode(red), decode(green), decode(blue)};
}

}  // namespace vergence

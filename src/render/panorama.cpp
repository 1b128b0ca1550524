#include "render/panorama.hpp"

#include <algorithm>

namespace vergence::render {
namespace {

Vec3 direction_at(const HdrImage& picture, std::uint32_t x, std::uint32_t y) {
    const float turn =
        2 * pi<> * ((static_cast<float>(x) + 0.5F) / static_cast<float>(picture.width) - 0.5F);
    const float from_zenith =
        pi<> * (static_cast<float>(y) + 0.5F) / static_cast<float>(picture.height);
    return {std::sin(from_zenith) * std::sin(turn), std::sin(from_zenith) * std::cos(turn),
            std::cos(from_zenith)};
}

// `place` runs from 0 to 1, wrapping sideways.
Vec3 bilinear(const HdrImage& picture, const Vec2& place) {
    const auto width = static_cast<float>(picture.width);
    const auto height = static_cast<float>(picture.height);
    const float x = (place.x + 1) * width - 0.5F;
    const float y = std::clamp(place.y * height - 0.5F, 0.0F, height - 1);
    const auto left = static_cast<std::uint32_t>(x);
    const auto top = static_cast<std::uint32_t>(y);
    const auto across = [&](std::uint32_t row) {
        return lerp(picture.at(left % picture.width, row),
                    picture.at((left + 1) % picture.width, row), x - static_cast<float>(left));
    };
    return lerp(across(top), across(std::min(top + 1, picture.height - 1)),
                y - static_cast<float>(top));
}

HdrImage halved(const HdrImage& picture) {
    auto half = HdrImage::filled(picture.width / 2, picture.height / 2);
    for (std::uint32_t y = 0; y < half.height; ++y) {
        for (std::uint32_t x = 0; x < half.width; ++x) {
            half.at(x, y) = bilinear(
                picture, {(static_cast<float>(x) + 0.5F) / static_cast<float>(half.width),
                          (static_cast<float>(y) + 0.5F) / static_cast<float>(half.height)});
        }
    }
    return half;
}

}  // namespace

HdrImage built_in_sky() {
    const Vec3 zenith{0.22F, 0.38F, 0.72F};
    const Vec3 horizon{0.70F, 0.74F, 0.78F};
    const Vec3 ground{0.30F, 0.27F, 0.24F};
    auto sky = HdrImage::filled(128, 64);
    for (std::uint32_t y = 0; y < sky.height; ++y) {
        const float up = direction_at(sky, 0, y).z;
        const Vec3 light = up > 0 ? lerp(zenith, horizon, std::exp(-3.5F * up))
                                  : lerp(ground, horizon, std::exp(9 * up));
        std::fill_n(&sky.at(0, y), sky.width, light);
    }
    return sky;
}

Panorama::Panorama(const HdrImage& picture) : picture_(picture) {
    while (std::min(level(halves_.size()).width, level(halves_.size()).height) >= 8) {
        halves_.push_back(halved(level(halves_.size())));
    }
}

Vec3 Panorama::sample(const Vec3& direction, float solid_angle) const {
    const Vec2 place{std::atan2(direction.x, direction.y) / (2 * pi<>)+0.5F,
                     std::acos(std::clamp(direction.z, -1.0F, 1.0F)) / pi<>};
    const float pixels =
        solid_angle * static_cast<float>(picture_.pixels.size()) / (2 * pi<> * pi<>);
    const auto index = static_cast<std::size_t>(std::lround(std::log2(std::max(pixels, 1.0F)) / 2));
    return bilinear(level(std::min(index, halves_.size())), place);
}

// Projects onto the first nine spherical harmonics. The cosine lobe over pi scales their three
// bands by 1, 2/3 and 1/4 (Ramamoorthi and Hanrahan, 2001), and each factor below is that times the
// square of a harmonic's normalising constant, times 4 pi.
std::array<Vec4, 9> Panorama::matte_harmonics() const {
    constexpr std::array factors{1.0F, 2.0F, 2.0F, 2.0F, 3.75F, 3.75F, 3.75F, 0.3125F, 0.9375F};
    const auto grid = HdrImage::filled(128, 64);
    const float cell = 2 * pi<> * pi<> / static_cast<float>(grid.pixels.size());
    std::array<Vec4, 9> sums{};
    for (std::uint32_t row = 0; row < grid.height; ++row) {
        for (std::uint32_t column = 0; column < grid.width; ++column) {
            const auto [x, y, z] = direction_at(grid, column, row);
            const Vec4 light =
                extend(sample({x, y, z}, cell), 0) * (std::hypot(x, y) * cell / (4 * pi<>));
            const std::array shapes{1.0F,         x, y, z, x * y, y * z, z * x, 3 * z * z - 1,
                                    x * x - y * y};
            for (std::size_t i = 0; i < sums.size(); ++i)
                sums[i] += light * (shapes[i] * factors[i]);
        }
    }
    return sums;
}

}  // namespace vergence::render

#include "render/studio.hpp"

#include <algorithm>

#include <vergence/math/heading.hpp>
#include <vergence/simulator/headset.hpp>

namespace vergence::test {

int encoded(double linear) {
    return static_cast<int>(std::lround(
        255 * (linear <= 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055)));
}

double decoded(int byte) {
    return byte <= 10 ? byte / 255.0 / 12.92 : std::pow((byte / 255.0 + 0.055) / 1.055, 2.4);
}

::testing::AssertionResult is_near(const Pixel& actual, const Pixel& expected, int tolerance) {
    for (std::size_t i = 0; i < actual.size(); ++i) {
        if (std::abs(actual[i] - expected[i]) <= tolerance) continue;
        return ::testing::AssertionFailure() << "the pixel is " << +actual[0] << " " << +actual[1]
                                             << " " << +actual[2] << " " << +actual[3];
    }
    return ::testing::AssertionSuccess();
}

Image view_of(const Image& picture, std::uint32_t view, std::uint32_t view_count) {
    auto part = Image::filled(picture.width / view_count, picture.height);
    for (std::uint32_t y = 0; y < part.height; ++y)
        std::copy_n(&picture.at(view * part.width, y), part.width, &part.at(0, y));
    return part;
}

std::size_t count_of(const Image& picture, const Pixel& color) {
    return std::ranges::count(picture.pixels, color);
}

Material unlit(const Color& color) {
    return {.base_color = color, .shading = Shading::unlit};
}

std::shared_ptr<const Image> image_of(std::uint32_t width, std::vector<Pixel> pixels) {
    const auto height = static_cast<std::uint32_t>(pixels.size() / width);
    return std::make_shared<const Image>(Image{width, height, std::move(pixels)});
}

std::shared_ptr<const HdrImage> even_sky(float light) {
    return std::make_shared<const HdrImage>(HdrImage::filled(8, 4, {light, light, light}));
}

Studio::Studio() {
    scene.environment().background = Color{0, 0, 0};
}

Image Studio::picture() {
    renderer.set_settings(settings);
    return renderer.snapshot(scene, viewpoint, size);
}

Pixel Studio::at(const Image& picture, const Point<World>& point) const {
    const auto [x, forward, z] = point * inverse(viewpoint.head_to_world);
    return picture.at(
        static_cast<std::uint32_t>((1 + x / forward) * static_cast<float>(size.width) / 2),
        static_cast<std::uint32_t>((1 - z / forward) * static_cast<float>(size.height) / 2));
}

Node Studio::add(Mesh mesh, const Material& material, const Point<Parent>& position,
                 const Quat& rotation) {
    return scene.add_node({scene.add(std::move(mesh)), scene.add(material), position, rotation});
}

void Studio::look_from(const Point<World>& position, Angle yaw, Angle pitch, Angle roll) {
    viewpoint.head_to_world =
        to_affine(Pose<Head, World>{position, to_quaternion(Heading{yaw, pitch, roll})});
}

void Studio::wear(std::string_view headset) {
    const Headset worn = load_headset(headset);
    viewpoint.views = worn.views;
    renderer.set_hidden_areas(worn.hidden_areas);
}

void Studio::turn_off_sun_and_sky() {
    scene.environment().sun.intensity = 0;
    scene.environment().sky_intensity = 0;
}

}  // namespace vergence::test

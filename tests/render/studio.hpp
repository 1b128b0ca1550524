// A scene, a renderer and a camera, to keep picture tests short.
#pragma once

#include <gtest/gtest.h>

#include <vergence/gpu/device.hpp>
#include <vergence/render/renderer.hpp>
#include <vergence/scene/scene.hpp>
#include <vergence/scene/shapes.hpp>

namespace vergence::test {

inline constexpr std::array stereo_modes{StereoMode::instanced, StereoMode::multiview,
                                         StereoMode::two_pass};

inline constexpr Pixel black{0, 0, 0, 255};
inline constexpr Pixel white{255, 255, 255, 255};
inline constexpr Pixel red{255, 0, 0, 255};
inline constexpr Pixel green{0, 255, 0, 255};
inline constexpr Pixel blue{0, 0, 255, 255};

/// At most 0.01% of pixels differ by more than 15%.
inline constexpr double same_picture = 1e-4;

/// The sRGB byte for linear light, from the standard's formula.
int encoded(double linear);
double decoded(int byte);

::testing::AssertionResult is_near(const Pixel& actual, const Pixel& expected, int tolerance = 1);
Image view_of(const Image& picture, std::uint32_t view, std::uint32_t view_count);
std::size_t count_of(const Image& picture, const Pixel& color);
Material unlit(const Color& color);
std::shared_ptr<const Image> image_of(std::uint32_t width, std::vector<Pixel> pixels);
std::shared_ptr<const HdrImage> even_sky(float light);

/// Starts with one square 90-degree view from the origin along +Y, on black, with no MSAA.
struct Studio {
    Studio();

    Image picture();
    /// The pixel of a one-view picture that a world point falls in.
    Pixel at(const Image& picture, const Point<World>& point) const;
    Pixel center() { return picture().at(size.width / 2, size.height / 2); }

    Node add(Mesh mesh, const Material& material, const Point<Parent>& position,
             const Quat& rotation = {});
    /// A square of side 2 that faces the camera from 2 m, so it fills the middle half of the view.
    Node add_card(const Material& material) { return add(make_quad({2, 2}), material, {0, 2, 0}); }
    void look_from(const Point<World>& position, Angle yaw = {}, Angle pitch = {}, Angle roll = {});
    /// Takes the views and the mask of a built-in headset or a file.
    void wear(std::string_view headset);
    void turn_off_sun_and_sky();

    gpu::Device device;
    Renderer renderer{device};
    RenderSettings settings{.msaa = 1, .shadows = false, .streaming = false};
    Scene scene;
    Viewpoint viewpoint{.views = {View{}}};
    PixelSize size{64, 64};
};

/// Something of everything that the renderer can draw, around (0, 3, 0).
void add_one_of_everything(Studio& studio);

}  // namespace vergence::test

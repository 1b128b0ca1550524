// The code of the manual's page on rendering, with what it should give.
#include <gtest/gtest.h>

#include <vergence/vergence.hpp>

#include "shaders/grey.hpp"

namespace vergence {
namespace {

TEST(Rendering, AnEffectAtTheEndOfThePath) {
    App app({.headset = "mono", .render = {.shadows = false}, .render_scale = 0.05});
    Scene scene;
    Rig rig(scene);

    const MeshId ball = scene.add(make_sphere(0.3F));
    const MaterialId red = scene.add(Material{.base_color = {1, 0, 0}, .shading = Shading::unlit});
    const Node node = scene.add_node({.mesh = ball, .material = red, .position = {0, 2, 1.6F}});
    scene.set_highlight(node, Color{1, 1, 0});

    RenderPath path = forward_path();
    path.push_back({.name = "grey", .work = Effect{&shaders::grey, {}, {1}}});
    app.set_render_path(path);

    rig.update(*app.next_frame());
    const Image picture = app.snapshot(scene, rig);
    // Red's luminance is 0.2126, which sRGB encodes as 127.
    const Pixel center = picture.at(picture.width / 2, picture.height / 2);
    for (int channel = 0; channel < 3; ++channel) EXPECT_NEAR(center[channel], 127, 1);
}

}  // namespace
}  // namespace vergence

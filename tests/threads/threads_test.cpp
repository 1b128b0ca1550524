// Keeps every thread of loading and drawing busy at once. It is written for ThreadSanitizer.
#include <thread>

#include <gtest/gtest.h>

#include <vergence/gltf/gltf.hpp>
#include <vergence/gpu/target_images.hpp>
#include <vergence/render/renderer.hpp>
#include <vergence/scene/shapes.hpp>

#include "support/folders.hpp"
#include "support/gltf_builder.hpp"

namespace vergence::test {
namespace {

constexpr Pixel ball_color{0, 255, 255, 255};

/// Textured balls in a row along +Y, each with arrays of its own.
std::string balls_file() {
    const Mesh ball = make_sphere(0.5F, 48);
    GltfBuilder file;
    for (int i = 0; i < 4; ++i) {
        const auto vertices = [&](int view, std::string_view type) {
            return file.add(
                "accessors",
                fmt::format("{{'bufferView':{},'type':'{}','componentType':5126,'count':{}}}", view,
                            type, ball.positions.size()));
        };
        const int positions = vertices(file.view(bytes_of(ball.positions)), "VEC3");
        const int uvs = vertices(file.view(bytes_of(ball.positions)), "VEC2");
        file.add("materials",
                 fmt::format("{{'pbrMetallicRoughness':{{'baseColorTexture':{{'index':{}}}}},"
                             "'extensions':{{'KHR_materials_unlit':{{}}}}}}",
                             file.texture(encode_png(Image::filled(256, 256, ball_color)))));
        file.show(
            fmt::format(
                "{{'attributes':{{'POSITION':{},'TEXCOORD_0':{}}},'indices':{},'material':{}}}",
                positions, uvs, file.accessor("SCALAR", ball.indices), i),
            fmt::format(",'translation':[0,0,{}]", -2 - i));
    }
    return file.glb();
}

TEST(Threads, ModelsLoadStreamInAndLeaveWhileACrowdMoves) {
    const ScratchFolder folder;
    const std::string path = folder.write("balls.glb", balls_file());
    const gpu::Device device;
    const gpu::TargetImages images(device, {.view_size = {16, 16}, .view_count = 1});
    Renderer renderer(device, {.stereo = StereoMode::instanced, .msaa = 1, .shadows = false});
    Scene scene;
    const MeshId box = scene.add(make_box());
    std::vector<Node> crowd(20'000);
    for (Node& node : crowd) node = scene.add_node({.mesh = box});
    float behind = -9;
    const auto draw = [&] {
        behind -= 1;
        for (const Node node : crowd) scene.set_position(node, {0, behind, 0});
        renderer.record(scene, {.views = {View{}}}, images.targets());
        renderer.submit(scene, {});
    };

    for (int round = 0; round < 2; ++round) {
        GltfLoading loading(path);
        std::optional<GltfLoading> abandoned(path);
        std::optional<Prefab> balls;
        while (!(balls = loading.poll())) {
            draw();
            if (loading.progress() > 0) abandoned.reset();
            std::this_thread::yield();
        }
        const Node root = scene.add(*balls).root;
        draw();
        while (renderer.stats().is_streaming) draw();
        EXPECT_EQ(gpu::read_color(device, images.targets()).at(8, 8), ball_color);
        scene.remove(root);
        draw();
        EXPECT_NE(gpu::read_color(device, images.targets()).at(8, 8), ball_color);
    }
}

}  // namespace
}  // namespace vergence::test

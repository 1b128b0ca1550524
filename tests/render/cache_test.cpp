// The renderer is only a cache of the scene.
#include <random>

#include <vergence/gpu/target_images.hpp>

#include "render/studio.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

// Changes a scene at random, in every way that the renderer must follow.
class Meddler {
public:
    Meddler(Scene& scene, std::size_t node_count) : scene_(scene), node_count_(node_count) {
        for (int i = 0; i < 4; ++i) {
            textures_.push_back(scene.add(any_texture()));
            meshes_.push_back(scene.add(any_mesh()));
            materials_.push_back(scene.add(any_material()));
        }
    }

    void meddle() {
        for (std::size_t i = 0; i <= node_count_ / 100 && nodes_.size() < node_count_; ++i) {
            nodes_.push_back(scene_.add_node({any(meshes_), any(materials_), any_position()}));
        }
        const Node node = any(nodes_);
        const auto swap_for = [&](auto& id, const auto& value) {
            scene_.release(std::exchange(id, scene_.add(value)));
        };
        switch (random_() % 14) {
            case 0:
                scene_.remove(node);
                break;
            case 1:
                scene_.set_enabled(node, random_() % 3 != 0);
                break;
            case 2:
                scene_.set_scale(node, {number(), 1, 1});
                break;
            case 3:
                scene_.set_mesh(node, any(meshes_));
                break;
            case 4:
                scene_.set_material(node, any(materials_));
                break;
            case 5:
                scene_.replace(any(meshes_), any_mesh());
                break;
            case 6:
                scene_.replace(any(textures_), any_texture());
                break;
            case 7:
                scene_.replace(any(materials_), any_material());
                break;
            case 8:
                swap_for(any(meshes_), any_mesh());
                break;
            case 9:
                swap_for(any(materials_), any_material());
                break;
            case 10:
                swap_for(any(textures_), any_texture());
                break;
            case 11:
                scene_.set_highlight(node,
                                     number() > 0 ? std::optional(Color{1, 1, 0}) : std::nullopt);
                break;
            case 12:
                scene_.set_billboard(node, number() > 0 ? Billboard::facing : Billboard::none);
                break;
            default:
                scene_.set_position(node, any_position());
        }
        std::erase_if(nodes_, [&](Node known) { return !scene_.contains(known); });
    }

private:
    float number() { return std::uniform_real_distribution(-1.0F, 1.0F)(random_); }
    template <class T>
    T& any(std::vector<T>& list) {
        return list[random_() % list.size()];
    }
    Point<Parent> any_position() { return {6 * number(), 6 + 2 * number(), 6 * number()}; }
    Mesh any_mesh() { return make_box({2 + number(), 2 + number(), 2 + number()}); }
    Texture any_texture() {
        return {image_of(1, {{static_cast<std::uint8_t>(random_()), 200, 200, 255}})};
    }
    Material any_material() {
        return {.base_color = {1, std::abs(number()), std::abs(number())},
                .shading = Shading::unlit,
                .base_color_map = {number() > 0 ? any(textures_) : TextureId{}}};
    }

    Scene& scene_;
    std::size_t node_count_;
    std::minstd_rand random_{9};
    std::vector<TextureId> textures_;
    std::vector<MeshId> meshes_;
    std::vector<MaterialId> materials_;
    std::vector<Node> nodes_;
};

void meddle_and_compare(std::size_t node_count) {
    Studio studio;
    Meddler meddler(studio.scene, node_count);
    Renderer other(studio.device, studio.settings);
    for (int round = 0; round < 8; ++round) {
        Image followed;
        for (int frame = 0; frame < 12; ++frame) {
            for (int change = 0; change < 6; ++change) meddler.meddle();
            followed = studio.picture();
        }
        ASSERT_LT(count_of(followed, black), 64U * 60);
        ASSERT_EQ(differing_share(followed,
                                  other.snapshot(studio.scene, studio.viewpoint, studio.size), 0),
                  0)
            << round;
    }
}

TEST(RendererCache, AfterAnyChangesItDrawsWhatANewOneWould) {
    meddle_and_compare(30);
}

TEST(RendererCache, SoItDoesWithGroupsLargeEnoughForTheGpuToCull) {
    meddle_and_compare(600);
}

TEST(RendererCache, AThousandColoursOfOneMeshAreOneDraw) {
    Studio studio;
    const MeshId box = studio.scene.add(make_box());
    for (int i = 0; i < 1000; ++i) {
        const auto step = static_cast<float>(i);
        studio.scene.add_node(
            {box, studio.scene.add(unlit({step / 1000, 0, 0})), {0, 5 + step / 100, 0}});
    }
    studio.settings.lod_error = 0;
    studio.settings.occlusion = false;
    studio.picture();
    EXPECT_EQ(studio.renderer.stats().draws, 1U);
    EXPECT_EQ(studio.renderer.stats().triangles, 12'000U);
}

TEST(RendererCache, AFarMeshIsDrawnWithFewerTrianglesAndTheSameOutline) {
    Studio studio;
    studio.size = {256, 256};
    Mesh sphere = make_sphere(1, 128);
    sphere.uv0.clear();
    studio.add(sphere, unlit({1, 0, 0}), {0, 8, 0});
    const Image simplified = studio.picture();
    const std::uint64_t few = studio.renderer.stats().triangles;
    studio.settings.lod_error = 0;
    const Image full = studio.picture();
    EXPECT_LT(few * 5, studio.renderer.stats().triangles);
    // Its outline is 100 pixels long, and may move by half a pixel.
    EXPECT_LE(differing_share(simplified, full) * 256 * 256, 50);
}

class Frames : public ::testing::Test, public Studio {
protected:
    void draw(const Scene& shown) {
        renderer.record(shown, viewpoint, images.targets());
        renderer.submit(shown, viewpoint.head_to_world);
    }
    Pixel shown() const { return gpu::read_color(device, images.targets()).at(32, 32); }
    void TearDown() override { renderer.wait_idle(); }

    gpu::TargetImages images{device, {renderer.target_layout(), size, 1}};
};

TEST_F(Frames, ALargeLateAssetAppearsWithoutHoldingUpAFrameAndIsFreedWhenItGoes) {
    add_card(unlit({0, 0, 1}));
    draw(scene);
    const std::uint64_t bytes_before = device.allocated_bytes();
    const TextureId large =
        scene.add(Texture{std::make_shared<const Image>(Image::filled(4096, 2048, red)),
                          {.mipmaps = MipFilter::none}});
    const Node card =
        add(make_quad(), {.shading = Shading::unlit, .base_color_map = {large}}, {0, 1, 0});
    draw(scene);
    EXPECT_TRUE(renderer.stats().is_streaming);
    EXPECT_EQ(shown(), blue);
    while (renderer.stats().is_streaming) draw(scene);
    EXPECT_EQ(shown(), red);

    scene.release(scene.material_of(card));
    scene.release(large);
    scene.remove(card);
    for (int frame = 0; frame < 2000 && device.allocated_bytes() > bytes_before; ++frame)
        draw(scene);
    EXPECT_EQ(device.allocated_bytes(), bytes_before);
}

TEST_F(Frames, ASkyThatIsReplacedInEveryFrameIsStillShown) {
    scene.environment().background.reset();
    scene.environment().sky = even_sky(0);
    draw(scene);
    EXPECT_EQ(shown(), black);
    for (int frame = 0; frame < 20'000 && shown() == black; ++frame) {
        scene.environment().sky = even_sky(1);
        draw(scene);
    }
    EXPECT_NE(shown(), black);
}

TEST_F(Frames, ScenesCanBeSwitchedAndAFrameAbandoned) {
    add_card(unlit({0, 0, 1}));
    Scene other;
    other.add_node({other.add(make_box()), other.add(unlit({1, 0, 0})), {0, 2, 0}});
    draw(scene);
    draw(other);
    EXPECT_EQ(shown(), red);
    renderer.record(scene, viewpoint, images.targets());
    draw(scene);
    EXPECT_EQ(shown(), blue);
}

TEST_F(Frames, MisuseIsANamedError) {
    EXPECT_TRUE(
        fails_with(ErrorCode::out_of_order, "follow record", [&] { renderer.submit(scene, {}); }));
    EXPECT_TRUE(
        fails_with(ErrorCode::bad_argument, "not 3", [&] { renderer.set_settings({.msaa = 3}); }));
    viewpoint.far_distance = viewpoint.near_distance;
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "near < far", [&] { draw(scene); }));
    viewpoint = {};
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "has 0 views", [&] { draw(scene); }));
}

TEST(RendererCache, MoreMaterialsThanAShaderCanReadAreRefused) {
    Studio studio;
    constexpr std::size_t bytes_each = 224;
    const std::size_t count = studio.device.properties().limits.maxStorageBufferRange / bytes_each;
    if (count > 1'000'000) GTEST_SKIP() << "this GPU holds too many to make in a test";
    for (std::size_t i = 0; i < count; ++i) studio.scene.add(Material{});
    EXPECT_TRUE(fails_with(ErrorCode::over_limit, "materials, and this GPU can hold",
                           [&] { studio.picture(); }));
}

}  // namespace
}  // namespace vergence::test

// Other people's renderers on Monado, seen in its compositor.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <SDL.h>

#include <vergence/xr/interop/opengl.hpp>
#include <vergence/xr/openvr.hpp>

#include "cli/workshop.hpp"
#include "monado/fixture.hpp"
#include "monado/screen.hpp"
#include "openvr/environment.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

// Whether each eye shows the colour around a point that is given from the head, in house axes. The
// eyes are 0.1 m to either side. Whatever was drawn, Monado shows 85 degrees across a panel that is
// 65 mm wide and 70 mm high.
bool shows_at(const Image& screen, Pixel color, const Vec3& point) {
    return std::ranges::all_of(std::array{0U, 1U}, [&](std::uint32_t eye) {
        const Vec2 offset{point.x + (eye == 0 ? 0.1F : -0.1F), -point.z * 65 / 70};
        const Vec2 expected = Vec2{0.5F, 0.5F} + offset / (point.y * 2 * tan(degrees(42.5F)));
        const auto found = middle_of(screen, color, eye);
        return found && length(*found - expected) < 0.012F;
    });
}

void give_square_views(Remote& user) {
    const float edge = pi<float> / 4;
    user.has_views = true;
    user.views = {RemoteView{-edge, edge, edge, -edge, {.position = {-0.1F, 0, 0}}},
                  RemoteView{-edge, edge, edge, -edge, {.position = {0.1F, 0, 0}}}};
}

struct CurrentContext {
    CurrentContext() {
        SDL_Init(SDL_INIT_VIDEO);
        SDL_Window* window =
            SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
        context = SDL_GL_CreateContext(window);
        if (context == nullptr) throw std::runtime_error(SDL_GetError());
    }
    ~CurrentContext() {
        SDL_GL_DeleteContext(context);
        SDL_Quit();
    }

    SDL_GLContext context;
};

struct RawExample : ::testing::TestWithParam<const char*> {};

TEST_P(RawExample, FollowsTheHeadAndHandsInBothEyesAndOutlivesMonado) {
    Remote user;
    give_square_views(user);
    user.head = {.position = {0.5F, 1.25F, 0}};
    user.left.pose.position = {0.25F, 1, -0.85F};
    user.right.pose.position = {0.75F, 1, -0.85F};
    user.send();
    Background example({built_file(std::string("examples/bin/") + GetParam())});
    // These are the middles of the cubes' near faces, which alone have pure colours.
    ASSERT_TRUE(example.comes_to_show([](const Image& screen) {
        return shows_at(screen, red, {-0.5F, 1.8F, 0.35F}) &&
               shows_at(screen, green, {-0.25F, 0.8F, -0.25F}) &&
               shows_at(screen, blue, {0.25F, 0.8F, -0.25F});
    }));

    user.head.position = {0.25F, 1.5F, 0.2F};
    user.right.trigger = 1;
    user.send();
    EXPECT_TRUE(example.comes_to_show([](const Image& screen) {
        return shows_at(screen, red, {-0.25F, 2, 0.1F}) &&
               shows_at(screen, {255, 0, 255, 255}, {0.5F, 1, -0.5F});
    }));

    tell_service("kill");
    tell_service("start");
    Remote again;
    give_square_views(again);
    again.head = {.position = {-0.5F, 1.6F, 0}};
    again.send();
    EXPECT_TRUE(example.comes_to_show(
        [](const Image& screen) { return shows_at(screen, red, {0.5F, 1.8F, 0}); }));
    again.right.b_click = true;
    again.send();
    EXPECT_EQ(example.wait(), 0);
}

INSTANTIATE_TEST_SUITE_P(OnMonado, RawExample, ::testing::Values("raw_vulkan", "raw_opengl"));

TEST_F(Monado, OpenGlNeedsAContextAndShowsLayersUprightWithItsStateLeftAlone) {
    OpenGlBinding opengl;
    EXPECT_TRUE(
        fails_with(ErrorCode::no_gpu, "no OpenGL context", [&] { open_openxr({}, opengl); }));

    const CurrentContext context;
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    give_square_views(user);
    user.head = {};
    user.send();
    auto picture = std::make_shared<Image>(Image::filled(32, 32, green));
    std::fill_n(picture->pixels.begin(), 16 * 32, red);
    runtime = open_openxr({}, opengl);
    EXPECT_TRUE(until([&] {
        if (!frame.should_render) return false;
        runtime->acquire_targets(TargetLayout::layered, {16, 16});
        runtime->submit(
            {.head = frame.head, .views = frame.views, .layers = {{picture, {{0, 2, 0}}}}});
        const Image screen = compositor_picture();
        return shows_at(screen, red, {0, 2, 0.25F}) && shows_at(screen, green, {0, 2, -0.25F});
    }));
    runtime.reset();
    GLint row_length = 0;
    glGetIntegerv(GL_UNPACK_ROW_LENGTH, &row_length);
    EXPECT_EQ(row_length, 7);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

// This needs only the display that comes with Monado.
TEST(OpenGlOnOpenVr, EachLayoutReachesTheRightEyeAndItsTexturesAreDeleted) {
    if (!has_openvr_runtime()) GTEST_SKIP() << "this build has no OpenVR";
    const ScratchFolder folder;
    std::vector<std::string> variables = openvr_environment(folder);
    variables.push_back("VERGENCE_SIMULATOR_SCREENSHOT=" + folder.file("seen.png"));
    set_variables(variables);
    const CurrentContext context;
    OpenGlBinding opengl;
    auto runtime = open_openvr({}, opengl);
    GLuint texture = 0;
    for (const auto& [layout, left] : {std::pair{TargetLayout::side_by_side, red},
                                       {TargetLayout::layered, green},
                                       {TargetLayout::separate, grey}}) {
        const Frame& frame = runtime->wait_frame();
        const ViewTargets& targets = *runtime->acquire_targets(layout, {8, 4});
        for (const std::uint32_t eye : {0, 1}) {
            texture = targets.color[targets.shape.image_of(eye)];
            glClearTexSubImage(texture, 0, targets.shape.left_of(eye), 0,
                               targets.shape.layer_of(eye), 8, 4, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                               eye == 0 ? &left : &blue);
        }
        runtime->submit({.head = frame.head, .views = frame.views});
        const Image seen = load_image(folder.file("seen.png"));
        EXPECT_EQ(seen.at(7, 0), left);
        EXPECT_EQ(seen.at(8, 3), blue);
    }
    runtime.reset();
    EXPECT_FALSE(glIsTexture(texture));
    EXPECT_EQ(glGetError(), GL_NO_ERROR);
}

}  // namespace
}  // namespace vergence::test

#include <algorithm>
#include <cstdlib>
#include <random>
#include <utility>

#include <vergence/scene/shapes.hpp>

#include "desk.hpp"
#include "openvr/environment.hpp"
#include "simulator/runtime_settings.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

constexpr Pixel red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255};

/// Red on the left and green on the right.
void draw_halves() {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::GetForegroundDrawList()->AddRectFilled({0, 0}, size, IM_COL32(0, 255, 0, 255));
    ImGui::GetForegroundDrawList()->AddRectFilled({0, 0}, {size.x / 2, size.y},
                                                  IM_COL32(255, 0, 0, 255));
}

TEST(Panels, OneThatDidNotChangeIsNeitherDrawnNorUploadedAndAllocatesNothing) {
    Desk desk;
    desk.hold(Hand::right, Desk::beside_x, 0, Desk::button_z);
    desk.vr.step(3);
    const auto before = desk.ui.picture(desk.panel);
    desk.hold(Hand::right, Desk::beside_x + 0.01F, 0, Desk::button_z);
    EXPECT_EQ(allocations_in([&] { desk.ui.update(desk.vr.frame()); }), 0);
    const Scene& scene = desk.vr.scene;
    const TextureId texture = scene.material(scene.material_of(desk.panel)).base_color_map.texture;
    EXPECT_EQ(scene.texture(texture).image, before);

    desk.hold(Hand::right, Desk::button_x, 0, Desk::button_z);
    EXPECT_NE(scene.texture(texture).image->at(110, 150), before->at(110, 150)) << "it lights up";
}

TEST(Panels, ShapesBlendsAndImagesLandOnTheRightPixels) {
    Desk desk;
    auto image = std::make_shared<const Image>(Image{2, 1, {red, blue}});
    const Node panel = desk.ui.add_panel({.size = {0.1F, 0.1F}}, [&] {
        ImDrawList& drawing = *ImGui::GetForegroundDrawList();
        drawing.AddRectFilled({0, 0}, {100, 100}, IM_COL32_BLACK);
        drawing.AddRectFilled({10, 10}, {30, 30}, IM_COL32(200, 100, 0, 128));
        drawing.AddCircleFilled({70, 30}, 20, IM_COL32(0, 0, 255, 255), 128);
        drawing.AddImage(desk.ui.texture(image), {0, 80}, {100, 100});
        drawing.AddLine({-1e30F, NAN}, {1e30F, 5}, IM_COL32_WHITE);
    });
    desk.vr.step();
    const Image picture = *desk.ui.picture(panel);
    // The diagonal that the square's triangles share is blended once.
    EXPECT_EQ(std::ranges::count(picture.pixels, Pixel{100, 50, 0, 255}), 400);
    double circle = 0;
    for (std::uint32_t i = 0; i < 100 * 60; ++i) circle += picture.pixels[i][2] / 255.0;
    EXPECT_NEAR(circle, pi<double> * 400, 6);
    EXPECT_EQ(picture.at(10, 90), red);
    EXPECT_NEAR(picture.at(50, 90)[0], 125, 2);
    EXPECT_EQ(picture.at(90, 90), blue);

    image = std::make_shared<const Image>(Image{2, 1, {green, blue}});
    desk.vr.step();
    EXPECT_EQ(desk.ui.picture(panel)->at(10, 90), green);
}

TEST(Panels, DrawingOnlyWhatChangedGivesTheSamePictureAsDrawingAfresh) {
    Desk desk;
    std::mt19937 random(1);
    std::array<unsigned, 6> values{};
    const auto contents = [&] {
        for (const unsigned value : values) {
            if (value % 5 == 0) continue;
            ImGui::ProgressBar(static_cast<float>(value % 97) / 96, {-1, 20});
            if (value % 3 == 0) ImGui::Text("%u", value);
        }
    };
    const PanelDescription description{.size = {0.2F, 0.4F}};
    const Node lasting = desk.ui.add_panel(description, contents);
    for (int round = 0; round < 30; ++round) {
        values[random() % values.size()] = random() % 1000;
        const Node fresh = desk.ui.add_panel(description, contents);
        desk.vr.step(3);
        ASSERT_TRUE(*desk.ui.picture(lasting) == *desk.ui.picture(fresh)) << round;
        desk.vr.scene.remove(fresh);
    }
}

TEST(Panels, OneIsSeenTheRightWayRoundAndItsBackIsBlank) {
    Desk desk({.app = {.headset = "pico4"}});
    const Node panel = desk.ui.add_panel({.position = {-0.032F, 0.5F, 1.6F}}, draw_halves);
    const Image front = desk.vr.eye(0);
    const std::uint32_t middle = front.width / 2, step = front.width / 8;
    EXPECT_EQ(front.at(middle - step, front.height / 2), red);
    EXPECT_EQ(front.at(middle + step, front.height / 2), green);
    desk.vr.scene.set_rotation(panel, rotation_z(180_deg));
    const Image back = desk.vr.eye(0);
    EXPECT_LT(back.at(middle - step, back.height / 2)[1], 50);
    EXPECT_LT(back.at(middle + step, back.height / 2)[0], 50);
}

TEST(Panels, OnOpenXrOneIsALayerThatThingsInFrontStillCover) {
    const ScratchFolder folder;
    set_variable("XR_RUNTIME_JSON", openxr_manifest());
    const RuntimeSettings runtime{.headset = "pico4",
                                  .screenshot = folder.file("headset.png"),
                                  .frames = 4,
                                  .render_scale = 0.2};
    set_variables(runtime.to_environment());
    {
        App app({.runtime = RuntimeChoice::openxr,
                 .mirror = std::nullopt,
                 .screenshot = folder.file("mirror.png")});
        Scene scene;
        Rig rig(scene);
        Ui ui(app, rig);
        ui.add_panel({.pixels_per_metre = 400, .position = {-0.032F, 0.5F, 1.6F}}, draw_halves);
        scene.add_node(
            {.mesh = scene.add(make_box({0.05F, 0.05F, 0.05F})),
             .material = scene.add(Material{.base_color{0, 0, 1}, .shading = Shading::unlit}),
             .position = {-0.032F, 0.3F, 1.6F}});
        while (const Frame* frame = app.next_frame()) {
            rig.update(*frame);
            ui.update(*frame);
            if (!frame->should_render) continue;
            // To tell the layer from the copy in the scene, it gets another picture.
            ASSERT_EQ(app.layers().size(), 1);
            const auto real = std::exchange(
                app.layers()[0].image, std::make_shared<const Image>(Image{2, 1, {green, red}}));
            app.render(scene, rig);
            app.layers()[0].image = real;
        }
    }
    for (const auto& [file, on_left] : {std::pair{"headset.png", green}, {"mirror.png", red}}) {
        const Image seen = load_image(folder.file(file));
        const std::uint32_t middle = seen.width / 4;
        EXPECT_EQ(seen.at(middle - seen.width / 12, seen.height / 2), on_left) << file;
        EXPECT_EQ(seen.at(middle, seen.height / 2), blue) << file;
    }
}

TEST(Panels, TheFrameTimesPanelMarksMissedFramesAndIsSeldomDrawn) {
    Desk desk;
    const Node times = desk.ui.add_frame_times({});
    const auto has_red_bar = [&] {
        return std::ranges::count(desk.ui.picture(times)->pixels, Pixel{240, 80, 70, 255}) > 100;
    };
    std::shared_ptr<const Image> last;
    int drawings = 0;
    desk.vr.each_frame([&](const Frame&) {
        drawings += std::exchange(last, desk.ui.picture(times)) != desk.ui.picture(times) ? 1 : 0;
    });
    desk.vr.step(seconds(1));
    EXPECT_LE(drawings, 5);
    EXPECT_FALSE(has_red_bar());
    desk.vr.simulator().apply({.missed_frames = 3});
    desk.vr.step(seconds(0.3));
    EXPECT_TRUE(has_red_bar());
}

TEST(Panels, ContentsMayThrowAddPanelsAndRemoveTheirOwn) {
    ImGuiContext* programs_own = ImGui::CreateContext();
    {
        Desk desk;
        bool throws = true;
        Node first, second;
        first = desk.ui.add_panel({}, [&] {
            ImGui::BeginChild("inner");
            if (std::exchange(throws, false)) throw std::logic_error("oops");
            ImGui::EndChild();
            second = desk.ui.add_panel({}, draw_halves);
            desk.vr.scene.remove(first);
        });
        EXPECT_THROW(desk.vr.step(), std::logic_error);
        desk.vr.step(2);
        EXPECT_EQ(desk.ui.picture(second)->at(0, 0), red);
        EXPECT_TRUE(
            fails_with(ErrorCode::stale_handle, "removed", [&] { desk.ui.picture(first); }));
    }
    EXPECT_EQ(ImGui::GetCurrentContext(), programs_own);
    ImGui::DestroyContext(programs_own);
}

TEST(Panels, MisuseIsNamedAndNothingIsLeftInTheScene) {
    testing::Session vr;
    const Frame& frame = vr.step();
    const std::size_t nodes = vr.scene.node_count();
    {
        Ui ui(vr.app, vr.rig);
        ui.add_label("Hi");
        EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "5000 x 1000",
                               [&] { ui.add_panel({.size = {5, 1}}, [] {}); }));
        EXPECT_TRUE(fails_with(ErrorCode::out_of_order, "contents", [&] { ui.texture({}); }));
        ui.add_panel({}, [&] { ImGui::Image(&vr, {50, 50}); });
        EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "Ui::texture", [&] { ui.update(frame); }));
    }
    EXPECT_EQ(vr.scene.node_count(), nodes);
}

}  // namespace
}  // namespace vergence::test

#include <random>

#include "desk.hpp"
#include "support/errors.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

/// The lengths that are expected are DejaVu Sans's own, which has 2048 units to the em.
class Labels : public ::testing::Test {
protected:
    const Mesh& mesh_of(std::string_view text) {
        return vr.scene.mesh(vr.scene.mesh_of(ui.add_label(text, {.size = 2048}))).mesh();
    }

    testing::Session vr{
        {.app = {.headset = "pico4", .render_scale = 0.2, .background = Color{0, 0, 0}}}};
    Ui ui{vr.app, vr.rig};
};

TEST_F(Labels, OneIsSharpFromNearAndKeepsItsInkFromFar) {
    // An "I" is a bar 202 units wide and 1493 high.
    for (const float size : {2.0F, 0.5F, 0.08F}) {
        const Node label = ui.add_label("I", {.size = size, .position = {-0.032F, 1, 1.6F}});
        const Image seen = vr.eye(0);
        double ink = 0;
        for (const Pixel& pixel : seen.pixels) ink += srgb_to_linear(pixel[0] / 255.0F);
        const double unit = size / 2048 * seen.width / (2 * 1.279942);
        EXPECT_NEAR(ink / (202 * unit * 1493 * unit), 1, 0.1) << size;
        int grey = 0;
        for (std::uint32_t x = 0; x < seen.width; ++x) {
            const int level = seen.at(x, seen.height / 2)[0];
            grey += level > 0 && level < 255 ? 1 : 0;
        }
        EXPECT_LE(grey, 4) << size;
        vr.scene.remove(label);
    }
}

TEST_F(Labels, TextIsUtf8AndIsKerned) {
    EXPECT_EQ(mesh_of("é Ж→λ").positions.size(), 4 * 4);
    EXPECT_EQ(mesh_of("e\u0301").uv0, mesh_of("é").uv0);
    EXPECT_EQ(mesh_of("a\xff").uv0, mesh_of("a\uFFFD").uv0);
    EXPECT_EQ(mesh_of("אב").uv0[0], mesh_of("ב").uv0[0]) << "Hebrew runs from the right";
    const auto spacing = [&](std::string_view pair) {
        const Mesh& mesh = mesh_of(pair);
        return mesh.positions[4].x - mesh.positions[0].x;
    };
    EXPECT_NEAR(spacing("HH"), 1540, 1);
    EXPECT_LT(spacing("AV"), 1401 - 80);
    const Mesh& lines = mesh_of("H\r\nH");
    EXPECT_EQ(lines.positions.size(), 8);
    EXPECT_EQ(lines.positions[0] - lines.positions[4], (Vec3{0, 0, 1.25F * 2048}));
}

TEST_F(Labels, ChangingOneLeavesTheOthersAsTheyWereWhileTheAtlasGrows) {
    ui.add_label("Score", {.size = 0.3F, .position = {0, 1, 1.6F}});
    const Node other = ui.add_label("", {.position = {0, -5, 0}});
    const Image before = vr.eye(0);
    ui.set_text(other, "ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz 0123456789");
    const PreparedMesh* made = &vr.scene.mesh(vr.scene.mesh_of(other));
    ui.set_text(other, "ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz 0123456789");
    EXPECT_EQ(&vr.scene.mesh(vr.scene.mesh_of(other)), made);
    EXPECT_EQ(differing_share(before, vr.eye(0), 0.02), 0);
    ui.set_text(other, " ");
    EXPECT_FALSE(vr.scene.mesh_of(other));
    vr.scene.remove(other);
    EXPECT_TRUE(fails_with(ErrorCode::stale_handle, "label", [&] { ui.set_text(other, "x"); }));
}

TEST(Fonts, APanelHasTheCharactersThatItWasAskedFor) {
    const auto drawn = [](const char* text, const char* characters) {
        Desk desk({}, {.characters = characters});
        const Node panel =
            desk.ui.add_panel({.size = {0.1F, 0.1F}}, [=] { ImGui::Text("%s", text); });
        desk.vr.step();
        return *desk.ui.picture(panel);
    };
    const Image unknown = drawn("\uFFFD", "");
    EXPECT_FALSE(drawn("Ж", "") == unknown);
    EXPECT_TRUE(drawn("ა", "") == unknown);
    EXPECT_FALSE(drawn("ა", "ა") == unknown);
}

TEST(Fonts, ABrokenOneIsNamedAndTheProgramCarriesOn) {
    const ScratchFolder folder;
    const std::string whole(Font().bytes());
    const auto is_refused = [&](ErrorCode code, const std::string& bytes) {
        return fails_with(code, "bad.ttf'", [&] { load_font(folder.write("bad.ttf", bytes)); });
    };
    EXPECT_TRUE(is_refused(ErrorCode::invalid_file, ""));
    EXPECT_TRUE(is_refused(ErrorCode::invalid_file, "<html>404</html>"));
    EXPECT_TRUE(is_refused(ErrorCode::invalid_file, whole.substr(0, whole.size() / 2)));
    EXPECT_TRUE(fails_with(ErrorCode::unreadable_file, "absent", [] { load_font("absent.ttf"); }));

    // The outlines fill most of the file. It opens, and the damage shows when a glyph is drawn.
    std::string hurt = whole;
    std::mt19937 random(1);
    for (std::size_t i = 60'000; i < 400'000; ++i) hurt[i] = static_cast<char>(random());
    const Font damaged(hurt, "hurt.ttf");
    testing::Session vr;
    Ui ui(vr.app, vr.rig, {.font = damaged});
    EXPECT_TRUE(
        fails_with(ErrorCode::invalid_file, "hurt.ttf", [&] { ui.add_label("The quick"); }));
    EXPECT_TRUE(fails_with(ErrorCode::invalid_file, "hurt.ttf", [&] { ui.add_panel({}, [] {}); }));
    const Node label = ui.add_label("Fine", {.font = load_font(folder.write("good.ttf", whole))});
    ui.update(vr.step());
    EXPECT_TRUE(vr.scene.mesh_of(label));
}

}  // namespace
}  // namespace vergence::test

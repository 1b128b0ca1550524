#include "demo/demo.hpp"

#include <set>

#include <vergence/testing/session.hpp>

#include "support/places.hpp"

namespace vergence::test {
namespace {

struct DemoSession : testing::Session {
    DemoSession() {
        each_frame([this](const Frame& frame) { demo.update(frame); });
        step();
    }

    /// From the user's right side.
    void point_at(const Point<World>& target) {
        const Point<Stage> hand{0.2F, 0.2F, 1.4F};
        simulator().move_hand(Hand::right, *pose_facing<Grip>(hand, relabel<Stage>(target)));
        step(2);
    }

    Point<World> place_of(std::string_view name) const {
        return scene.model_to_world(scene.find(name)).position;
    }

    const demo::Garden garden{scene};
    demo::Demo demo{app, rig, garden};
};

TEST(Demo, AThrownBallTopplesTheTowerAndTheButtonTidiesUp) {
    DemoSession vr;
    const Node ball = vr.scene.find("ball");
    const Point<World> on_table = vr.place_of("ball");
    const auto tower_height = [&] {
        float height = 0;
        for (const Node node : vr.scene.children()) {
            if (vr.scene.name(node) == "block") height += vr.scene.placement(node).position.z;
        }
        return height;
    };
    const float built = tower_height();
    vr.step(seconds(3));
    ASSERT_NEAR(tower_height(), built, 0.02);

    vr.point_at(on_table);
    vr.press(Hand::right, "squeeze");
    vr.step(seconds(0.5));
    const Direction<Stage> velocity{-5, 9.5F, 1.5F};
    for (int frame = -8; frame <= 0; ++frame) {
        const auto time = static_cast<float>(frame * vr.frame().period.seconds());
        vr.move_hand(Hand::right, Point<Stage>{0, 0, 1.4F} + velocity * time);
        if (frame == 0) vr.release(Hand::right, "squeeze");
        vr.step();
    }
    vr.step(seconds(3));
    EXPECT_LT(tower_height(), built - 1);

    vr.point_at(vr.place_of("button"));
    vr.click(Hand::right, "trigger");
    vr.step(seconds(1));
    EXPECT_NEAR(tower_height(), built, 0.02);
    EXPECT_TRUE(is_at(vr.scene.model_to_world(ball).position, on_table.xyz(), 0.01F));
}

TEST(Demo, TheStairsAndTheLiftBothLeadUp) {
    DemoSession vr;
    vr.demo.walker.teleport({0, 4, 0});
    vr.push_stick(Hand::left, {0, 1});
    vr.step(seconds(3));
    EXPECT_TRUE(is_at(vr.demo.walker.feet(), {0, 8.5F, 1.5F}, 0.05F));

    vr.push_stick(Hand::left, {});
    ASSERT_TRUE(vr.step_until([&] { return vr.place_of("lift").z == 0; }, seconds(20)));
    vr.demo.walker.teleport({4, 7, 0.08F});
    ASSERT_TRUE(vr.step_until([&] { return vr.demo.walker.feet().z > 1.499F; }));
    vr.push_stick(Hand::left, {0, 1});
    vr.step(seconds(1));
    EXPECT_TRUE(is_at(vr.demo.walker.feet(), {4, 8.5F, 1.5F}, 0.05F));
}

TEST(Demo, TheSliderMovesTheSun) {
    DemoSession vr;
    EXPECT_LT(vr.scene.environment().sun.towards.x, 0);
    vr.point_at(vr.place_of("slider"));
    vr.press(Hand::right, "squeeze");
    vr.step();
    vr.point_at(vr.place_of("button"));
    EXPECT_GT(vr.scene.environment().sun.towards.x, 0.9);
}

TEST(Demo, ThePanelSwitchesStereoComfortAndHeadset) {
    DemoSession vr;
    Affine<Model, World> panel;
    for (const Node node : vr.scene.children()) {
        if (vr.scene.name(node) == "panel") panel = vr.scene.model_to_world(node);
    }
    std::set<StereoMode> modes;
    std::set<Turning> turnings;
    std::set<std::string> headsets;
    // Clicks all over it, from the bottom up, and then down through the list that has opened.
    for (int row = -8; row <= 10; ++row) {
        for (const float across : {-0.1F, 0.15F, 0.2F}) {
            const float height = 0.04F * static_cast<float>(row <= 6 ? row : 12 - row);
            vr.point_at(panel.position + normalize(right_in<Model> * panel) * across +
                        normalize(up_in<Model> * panel) * height);
            vr.click(Hand::right, "trigger");
            vr.step(2);
            modes.insert(vr.app.options().render.stereo);
            turnings.insert(vr.demo.walker.settings().controls.turning);
            headsets.insert(vr.app.runtime().info().headset);
        }
    }
    EXPECT_EQ(modes.size(), 4U);
    EXPECT_EQ(turnings.size(), 2U);
    EXPECT_GT(headsets.size(), 1U);
}

}  // namespace
}  // namespace vergence::test

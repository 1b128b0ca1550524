#include <gtest/gtest.h>

#include <vergence/testing/pictures.hpp>
#include <vergence/testing/session.hpp>
#include <vergence/vergence.hpp>

namespace vergence {

TEST(Ball, GoesToTheHandThatPullsTheTrigger) {
    testing::Session vr({.app = {.headset = "index", .background = Color{0, 0, 0}}});
    const MaterialId red = vr.scene.add(Material{.base_color{1, 0, 0}, .shading = Shading::unlit});
    const Node ball = vr.scene.add_node({.mesh = vr.scene.add(make_sphere(0.1F)), .material = red});
    vr.each_frame([&](const Frame& frame) {  // The code under test.
        if (frame.input(actions::select, Hand::right).pressed) {
            vr.scene.set_parent(ball, vr.rig.nodes().grips.right);
        }
    });

    vr.click(Hand::right, "trigger");
    vr.move_hand(Hand::right, {0.2F, 0.5F, 1.5F});
    vr.step();

    EXPECT_FLOAT_EQ(vr.scene.model_to_world(ball).position.y, 0.5F);
    const auto match = testing::compare_with_stored(vr.eye(0), PICTURES "/ball.png");
    EXPECT_TRUE(match) << match;
}

}  // namespace vergence

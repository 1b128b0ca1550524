#include <vergence/testing/session.hpp>

#include "support/errors.hpp"
#include "support/places.hpp"

namespace vergence {
namespace {

using test::is_at;
using test::yaw_of;
using testing::Session;

Point<World> position_of(const Session& vr, Node node) {
    return vr.scene.model_to_world(node).position;
}

TEST(Rig, NodesFollowTheHeadEyesAndHands) {
    Session vr({.rig = {.eye_distance = 0.07F}});
    vr.scene.set_pose(vr.rig.nodes().root, {{10, 20, 1}, rotation_z(90_deg)});
    vr.move_head({1, 2, 1.5F});
    vr.move_hand(Hand::left, {0.5F, 2, 1});
    vr.move_hand(Hand::right, {1.5F, 3, 1});
    vr.simulator().apply({.aim = Pose<Aim, Grip>{{0, 0.1F, 0}}});
    vr.step();
    const RigNodes& nodes = vr.rig.nodes();
    EXPECT_TRUE(is_at(position_of(vr, nodes.head), {8, 21, 2.5F}));
    EXPECT_TRUE(is_at(position_of(vr, nodes.eyes[0]), {8, 20.965F, 2.5F}));
    EXPECT_TRUE(is_at(position_of(vr, nodes.eyes[1]), {8, 21.035F, 2.5F}));
    EXPECT_TRUE(is_at(position_of(vr, nodes.grips.left), {8, 20.5F, 2}));
    EXPECT_TRUE(is_at(position_of(vr, nodes.grips.right), {7, 21.5F, 2}));
    EXPECT_TRUE(is_at(position_of(vr, nodes.aims.right), {6.9F, 21.5F, 2}));
    EXPECT_TRUE(is_at(vr.rig.aim(Hand::right).ray().direction, {-1, 0, 0}));
    EXPECT_TRUE(is_at(vr.rig.feet(), {8, 21, 1}));
}

TEST(Rig, AdoptsTheNodesThatItIsGiven) {
    Session vr;
    const Node root = vr.scene.add_node({.position = {0, 5, 0}});
    const Node sword = vr.scene.add_node();
    Rig rig(vr.scene, {}, {.root = root, .grips = {.right = sword}});
    vr.move_hand(Hand::right, {1, 0, 1});
    rig.update(vr.step());
    EXPECT_EQ(rig.nodes().grips.right, sword);
    EXPECT_TRUE(is_at(position_of(vr, sword), {1, 5, 1}));
}

TEST(Rig, ALostHandIsDisabledAndKeepsItsPlace) {
    Session vr;
    vr.move_hand(Hand::left, {-1, 0, 1});
    vr.step();
    vr.raise(ScriptEvent::left_lost);
    vr.step();
    EXPECT_FALSE(vr.scene.is_enabled(vr.rig.nodes().grips.left));
    EXPECT_FALSE(vr.scene.is_enabled(vr.rig.nodes().aims.left));
    EXPECT_TRUE(vr.scene.is_enabled(vr.rig.nodes().grips.right));
    EXPECT_TRUE(is_at(vr.rig.grip(Hand::left).position, {-1, 0, 1}));
    vr.move_hand(Hand::left, {-2, 0, 1});
    vr.raise(ScriptEvent::left_found);
    vr.step();
    EXPECT_TRUE(vr.scene.is_enabled(vr.rig.nodes().grips.left));
}

TEST(Rig, EachHandHasItsOwnPreviousPose) {
    for (const Hand moved : both_hands) {
        const Hand still = moved == Hand::left ? Hand::right : Hand::left;
        Session vr;
        vr.move_hand(moved, {1, 0, 1});
        vr.move_hand(still, {3, 0, 1});
        vr.step();
        vr.each_frame([&](const Frame&) {
            vr.rig.move({0, 0.5F, 0});
            EXPECT_TRUE(is_at(vr.rig.grip(moved).previous.position, {1, 0, 1}));
            EXPECT_TRUE(is_at(vr.rig.grip(moved).position, {2, 0.5F, 1}));
            EXPECT_TRUE(is_at(vr.rig.grip(still).previous.position, {3, 0, 1}));
        });
        vr.move_hand(moved, {2, 0, 1});
        vr.step();
    }
}

TEST(Rig, SpinKeepsItsDirectionInEachHandOfATurnedGiant) {
    for (const Hand hand : both_hands) {
        // A radian a second about the room's X, one way for each hand, and 0.5 m/s along its Y.
        const float sign = hand == Hand::left ? 1 : -1;
        Script steps{{.at = seconds(0)}, {.at = seconds(1)}};
        steps[0].hands[hand] = {{0, 0, 1}};
        steps[1].hands[hand] = {{0, 0.5F, 1}, rotation_x(radians(sign))};
        Session vr({.app = {.steps = steps}, .rig = {.world_scale = 10}});
        vr.scene.set_rotation(vr.rig.nodes().root, rotation_z(90_deg));
        vr.step(seconds(0.5));
        EXPECT_TRUE(is_at(vr.rig.grip(hand).angular_velocity, {0, sign, 0}, 0.01F));
        EXPECT_TRUE(is_at(vr.rig.grip(hand).velocity, {-5, 0, 0}, 0.02F));
    }
}

TEST(Rig, VelocitiesIncludeTheRigsSteadyMotionButNotItsJumps) {
    Session vr;
    vr.move_hand(Hand::right, {0.5F, 0, 1});
    vr.step(3);
    vr.each_frame([&](const Frame& frame) {
        const auto elapsed = static_cast<float>(frame.delta.seconds());
        vr.rig.move(Direction<World>{0, 0, 3} * elapsed);
        vr.rig.turn(radians(2 * elapsed));
        vr.rig.move({7, 0, 0}, Transition::jump);
        const InWorld<Grip> grip = vr.rig.grip(Hand::right);
        const Direction<World> arm = grip.position - vr.rig.head().position;
        EXPECT_TRUE(is_at(grip.velocity, {-2 * arm.y, 2 * arm.x, 3}, 0.03F));
        EXPECT_TRUE(is_at(grip.angular_velocity, {0, 0, 2}, 0.01F));
    });
    vr.step(4);
    EXPECT_TRUE(is_at(vr.rig.head().velocity, {0, 0, 3}, 0.01F));
}

TEST(Rig, HandsDoNotTrailAMovingVehicle) {
    Session vr;
    const Node vehicle = vr.scene.add_node();
    vr.scene.set_parent(vr.rig.nodes().root, vehicle);
    vr.move_hand(Hand::left, {-0.2F, 0.4F, 1.2F});
    vr.each_frame([&](const Frame& frame) {
        const float travelled = 3 * static_cast<float>(frame.time.seconds());
        vr.scene.set_position(vehicle, {travelled, 0, 0});
        const Point<World> head = vr.rig.viewpoint().head_to_world.position;
        EXPECT_TRUE(is_at(head, {travelled, 0, 1.6F}));
        EXPECT_TRUE(is_at(position_of(vr, vr.rig.nodes().grips.left) - head, {-0.2F, 0.4F, -0.4F}));
    });
    vr.step(20);
    EXPECT_TRUE(is_at(vr.rig.grip(Hand::left).velocity, {3, 0, 0}, 0.01F));
}

TEST(Rig, MovesInTheWorldWhateverItsParent) {
    Session vr;
    const Node vehicle = vr.scene.add_node({.rotation = rotation_z(90_deg), .scale = {2, 2, 2}});
    vr.scene.set_parent(vr.rig.nodes().root, vehicle);
    vr.move_head({1, 1, 1.5F}, {.yaw = 10_deg});
    vr.step();
    vr.rig.place({4, 5, 6}, -30_deg);
    EXPECT_TRUE(is_at(vr.rig.head().position, {4, 5, 9}));
    EXPECT_NEAR(yaw_of(vr.rig.head().rotation), -30, 0.01);
}

TEST(Rig, SeatedUsersGetTheirEyeHeightAndCanStillLean) {
    Session vr({.rig = {.posture = Posture::seated, .eye_height = 1.7F, .height_offset = 0.05F}});
    vr.move_head({0, 0, 1.2F});
    vr.step();
    EXPECT_NEAR(vr.rig.head().position.z, 1.75, 1e-4);
    vr.move_head({0, 0, 1});
    vr.step();
    EXPECT_NEAR(vr.rig.head().position.z, 1.55, 1e-4);
    vr.raise(ScriptEvent::recenter);
    vr.step();
    EXPECT_NEAR(vr.rig.head().position.z, 1.75, 1e-4);
    vr.rig.set_settings({});
    EXPECT_NEAR(vr.rig.head().position.z, 1, 1e-4);
}

TEST(Rig, ANewWorldScaleLeavesTheFeetInPlace) {
    Session vr;
    vr.move_head({1.5F, 0, 1.6F});
    vr.step();
    vr.rig.set_settings({.world_scale = 4});
    EXPECT_TRUE(is_at(vr.rig.head().position, {1.5F, 0, 6.4F}));
}

TEST(Rig, RecentringAfterAWalkAndATeleport) {
    struct Case {
        Recentering mode;
        Vec3 head;
        float yaw;
    };
    for (const Case& expected : {Case{Recentering::keep_position, {10, 5, 3.5F}, 0},
                                 Case{Recentering::keep_pose, {10, 5, 3.5F}, 30},
                                 Case{Recentering::return_to_origin, {9, 3, 3.5F}, 0}}) {
        Session vr({.rig = {.recentering = expected.mode}});
        vr.move_head({1, 2, 1.5F}, {.yaw = 30_deg});
        vr.step();
        vr.rig.place({10, 5, 2});
        vr.step();
        vr.raise(ScriptEvent::recenter);
        ASSERT_TRUE(vr.step().has(EventType::recentered));
        EXPECT_TRUE(is_at(vr.rig.head().position, expected.head));
        EXPECT_NEAR(yaw_of(vr.rig.head().rotation), expected.yaw, 0.01);
        EXPECT_TRUE(is_at(vr.rig.velocity(), {}));
    }
}

TEST(Rig, TheApplicationCanRecentre) {
    Session vr;
    vr.move_head({1, 2, 1.5F}, {.yaw = 90_deg});
    vr.move_hand(Hand::right, {0, 2, 1});
    vr.step();
    vr.rig.recenter();
    EXPECT_TRUE(is_at(vr.rig.head().position, {0, 0, 1.5F}));
    EXPECT_TRUE(is_at(vr.rig.grip(Hand::right).position, {0, 1, 1}));
}

TEST(Rig, LatePosesMoveTheHandsInTheSameFrame) {
    Session vr;
    Frame late = vr.step();
    late.head.position = {0.01F, 0, 1.6F};
    late.hands.left.grip.position = {1, 2, 3};
    EXPECT_TRUE(is_at(vr.rig.update_late(late.head, late.hands).position, {0.01F, 0, 1.6F}));
    EXPECT_TRUE(is_at(position_of(vr, vr.rig.nodes().grips.left), {1, 2, 3}));
}

TEST(Rig, RefusesWhatCannotWork) {
    Session vr;
    const auto refuses = [&](const RigSettings& settings, std::string_view words) {
        return test::fails_with(ErrorCode::bad_argument, words,
                                [&] { vr.rig.set_settings(settings); });
    };
    EXPECT_TRUE(refuses({.world_scale = 0}, "world_scale"));
    EXPECT_TRUE(refuses({.eye_distance = 63}, "eye_distance"));
    EXPECT_TRUE(refuses({.near_distance = 2, .far_distance = 1}, "near_distance"));
    EXPECT_TRUE(test::fails_with(ErrorCode::bad_argument, "not finite",
                                 [&] { vr.rig.move({infinity<>, 0, 0}); }));
}

}  // namespace
}  // namespace vergence

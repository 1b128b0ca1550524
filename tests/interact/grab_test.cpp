#include <random>

#include <vergence/interact/walker.hpp>

#include "bench_top.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

TEST(Grab, EitherHandCarriesWhatItReachesAndPutsItBackUnderItsParent) {
    for (const Hand hand : both_hands) {
        BenchTop top;
        const Node shelf = top.scene.add_node({.position = {1, 0, 0}, .scale = {2, 2, 2}});
        const Node box = top.thing({-0.5F, 0.25F, 0.5F});
        top.scene.set_parent(box, shelf);  // Now at (0, 0.5, 1), and 0.2 m across.
        top.grab_at(hand, {0.19F, 0.5F, 1}, {-90_deg});
        EXPECT_FALSE(top.grabber.held(hand));
        top.open(hand);

        top.grab_at(hand, {0.17F, 0.5F, 1}, {-90_deg});
        EXPECT_EQ(top.grabber.held(hand), box);
        EXPECT_TRUE(is_at(top.place_of(box), {0, 0.5F, 1}));
        top.move_hand(hand, {0, 1, 1.5F});
        top.step(10);
        top.open(hand);
        EXPECT_EQ(top.scene.parent(box), shelf);
        EXPECT_TRUE(is_at(top.place_of(box), {0, 0.83F, 1.5F}));
        EXPECT_NEAR(yaw_of(top.scene.placement(box).rotation), 90, 0.01);
        EXPECT_NEAR(top.scene.placement(box).scale.y, 1, 1e-5);
        ASSERT_EQ(top.events.size(), 2U);
        EXPECT_EQ(top.events[1].type, GrabEventType::released);
        EXPECT_EQ(top.events[1].hand, hand);
    }
}

TEST(Grab, WhatCouldBeTakenIsOutlinedWithOneTick) {
    BenchTop top({.app = {.render_scale = 0.15}});
    const Node box = top.thing({0, 0.6F, 1.5F});
    const auto outline_pixels = [&] {
        return std::ranges::count_if(top.picture().pixels, [](const Pixel& pixel) {
            return pixel[0] > 240 && pixel[2] < 120;
        });
    };
    EXPECT_EQ(outline_pixels(), 0);
    top.move_hand(Hand::left, {0, 0.5F, 1.5F});
    top.step(10);
    EXPECT_EQ(top.grabber.highlighted(Hand::left), box);
    EXPECT_GT(outline_pixels(), 50);
    ASSERT_EQ(top.simulator().haptics().size(), 1U);
    EXPECT_EQ(top.simulator().haptics()[0].hand, Hand::left);

    top.press(Hand::left, "squeeze");
    top.step(10);
    EXPECT_EQ(outline_pixels(), 0);
    ASSERT_EQ(top.simulator().haptics().size(), 2U);
    EXPECT_GT(top.simulator().haptics()[1].amplitude, top.simulator().haptics()[0].amplitude);
}

TEST(Grab, TakesTheNearBeforeTheFarAndTheSmallBeforeTheLarge) {
    BenchTop top;
    const Node crate = top.thing({0, 0, 1}, {1, 1, 1});
    const Node coin = top.thing({0, 0, 1}, {0.02F, 0.02F, 0.02F});
    const Node ahead = top.thing({0, 2, 1});
    const Node behind_it = top.thing({0, 3, 1});
    top.move_hand(Hand::right, {0, 0, 1});
    for (const Node expected : {coin, crate, ahead, behind_it}) {
        top.step();
        EXPECT_EQ(top.grabber.highlighted(Hand::right), expected);
        if (expected == coin) top.scene.remove(coin);
        if (expected == crate) top.grabber.remove(crate);
        if (expected == ahead) top.scene.set_enabled(ahead, false);
    }
}

TEST(Grab, PullsFromAfarUnlessItIsTooFarOffOrBehindAWall) {
    BenchTop top;
    const Node box = top.thing({0, 3, 1});
    const auto is_target_from = [&](const Point<Stage>& position, Angle yaw) {
        top.move_hand(Hand::right, position, {yaw});
        top.step();
        return top.grabber.highlighted(Hand::right) == box;
    };
    EXPECT_TRUE(is_target_from({0, 0, 1}, 3_deg));
    EXPECT_FALSE(is_target_from({0, 0, 1}, 6_deg));
    EXPECT_FALSE(is_target_from({0, 0, 1}, 180_deg));
    EXPECT_FALSE(is_target_from({0, -2.5F, 1}, 0_deg));
    const Node wall = add_box(top.scene, {-1, 1, 0}, {1, 1.1F, 2});
    top.walls.add();
    EXPECT_FALSE(is_target_from({0, 0, 1}, 0_deg));
    top.scene.remove(wall);

    top.grab_at(Hand::right, {0, 0, 1});
    top.step(3);
    EXPECT_NEAR(top.place_of(box).y, 1.9, 0.7);  // On its way.
    top.step(seconds(0.2));
    EXPECT_TRUE(is_at(top.place_of(box), {0, 0.05F, 1}));
}

TEST(Grab, TwoHandsSteerItAndTheOneThatStaysKeepsIt) {
    for (const SecondHand second : {SecondHand::joins, SecondHand::stretches}) {
        BenchTop top;
        const Node rod = top.thing({0, 0.5F, 1}, {1, 0.05F, 0.05F}, {.second_hand = second});
        top.grab_at(Hand::left, {-0.25F, 0.5F, 1});
        top.grab_at(Hand::right, {0.25F, 0.5F, 1});
        top.glide(Hand::right, {-0.25F, 1.5F, 1});
        const float size = second == SecondHand::stretches ? 2 : 1;
        const auto tip = [&] { return Point<Model>{0.5F, 0, 0} * top.scene.model_to_world(rod); };
        EXPECT_TRUE(is_at(top.place_of(rod), {-0.25F, 1, 1}));
        EXPECT_TRUE(is_at(tip(), {-0.25F, 1 + size / 2, 1}));

        top.open(Hand::left);
        top.glide(Hand::right, {-0.25F, 1.5F, 2});
        EXPECT_EQ(top.grabber.held(Hand::right), rod);
        EXPECT_TRUE(is_at(tip(), {-0.25F, 1 + size / 2, 2}));
    }
}

TEST(Grab, TheOtherHandCanTakeItAway) {
    BenchTop top;
    const Node ball = top.thing({0, 0.5F, 1}, {0.1F, 0.1F, 0.1F}, {SecondHand::takes});
    top.grab_at(Hand::left, {0, 0.5F, 1});
    top.grab_at(Hand::right, {0.05F, 0.5F, 1});
    EXPECT_FALSE(top.grabber.held(Hand::left));
    top.glide(Hand::right, {0.55F, 0.5F, 1});
    top.open(Hand::right);
    EXPECT_TRUE(is_at(top.place_of(ball), {0.5F, 0.5F, 1}));
    EXPECT_FALSE(top.scene.parent(ball));
}

TEST(Grab, WhatIsCarriedGoesWithTheRigAndDoesNotPushTheWalker) {
    BenchTop top({.rig = {.world_scale = 2}});
    const Node box = top.thing({0, 1, 2});
    Walker walker(top.rig);
    top.each_frame([&](const Frame& frame) { walker.update(frame); });
    top.grab_at(Hand::right, {0, 0.5F, 1});
    top.glide(Hand::right, {0, 0.1F, 1});
    EXPECT_TRUE(is_at(top.rig.feet(), {}));
    top.rig.place({5, 5, 0}, 90_deg);
    EXPECT_TRUE(is_at(top.place_of(box), {4.8F, 5, 2}));
    EXPECT_NEAR(length(top.scene.bounds(box).size()), std::sqrt(0.03), 1e-4);
}

TEST(Grab, AWristFlickThrowsInTheWorldFromATurnedRig) {
    for (const Hand hand : both_hands) {
        BenchTop top;
        top.rig.turn(180_deg, Transition::jump);
        const Node rod = top.thing({0, -0.5F, 1}, {0.05F, 1.1F, 0.05F});
        top.grab_at(hand, {0, 0, 1});
        top.physics.add(rod);
        const Angle each_frame = radians(6 * top.frame().period.seconds());
        for (int frame = -12; frame <= 0; ++frame) {
            top.move_hand(hand, {0, 0, 1}, {each_frame * static_cast<float>(frame)});
            if (frame == 0) top.release(hand, "squeeze");
            top.step();
        }
        // The user flicks to their left, which is now the world's +X.
        EXPECT_TRUE(is_at(top.events.back().motion.velocity, {3, 0, 0}, 0.01F));
        EXPECT_TRUE(is_at(top.events.back().motion.angular_velocity, {0, 0, 6}, 0.01F));
        top.step(seconds(0.3));
        EXPECT_NEAR(top.place_of(rod).x, 0.9, 0.06);
    }
}

TEST(Grab, AThrowForgivesALateReleaseAndIgnoresAGlitch) {
    const auto speed_after = [](const std::function<void(BenchTop&)>& gesture) {
        BenchTop top({.app = {.headset = "vive"}});
        top.thing({0, 0, 1});
        top.grab_at(Hand::right, {0, 0, 1});
        gesture(top);
        top.open(Hand::right);
        return top.events.back().motion.velocity.y;
    };
    const auto swing_and_wait = [](int frames) {
        return [frames](BenchTop& top) {
            top.glide(Hand::right, {0, 1, 1}, 18);
            top.step(frames);
        };
    };
    EXPECT_NEAR(speed_after(swing_and_wait(2)), 5, 0.01);
    EXPECT_EQ(speed_after(swing_and_wait(9)), 0);
    EXPECT_NEAR(speed_after([](BenchTop& top) {
                    top.move_hand(Hand::right, {0, 0.2F, 1});
                    top.simulator().apply({.missed_frames = 8});
                }),
                2, 0.01);
    EXPECT_EQ(speed_after([](BenchTop& top) {
                  top.step(9);
                  top.glide(Hand::right, {0, 0.1F, 1}, 1);
              }),
              0);
}

TEST(Grab, LosingTheHandOrTheFocusNeitherDropsNorThrows) {
    using enum ScriptEvent;
    for (const auto& [lose, find] :
         {std::pair{right_lost, right_found}, std::pair{focus_lost, focus_gained}}) {
        BenchTop top;
        const Node ball = top.thing({0, 0, 1});
        top.physics.add(ball);
        top.grab_at(Hand::right, {0, 0, 1});
        top.glide(Hand::right, {0, 1, 1});
        const Point<World> held_at = top.place_of(ball);
        top.raise(lose);
        top.step(seconds(0.5));
        EXPECT_TRUE(is_at(top.scene.bounds(ball).center(), held_at.xyz()));  // Still shown, too.
        top.raise(find);
        top.step(2);
        EXPECT_EQ(top.grabber.held(Hand::right), ball);
        EXPECT_EQ(top.events.size(), 1U);

        top.raise(lose);
        top.step();
        top.move_hand(Hand::right, {3, 3, 3});
        top.open(Hand::right);
        top.raise(find);
        top.step(seconds(2));
        ASSERT_EQ(top.events.size(), 2U);
        EXPECT_TRUE(is_at(top.events[1].motion.velocity, {}));
        EXPECT_TRUE(is_at(top.place_of(ball), {held_at.x, held_at.y, 0.05F}, 0.03F));
    }
}

TEST(Grab, SurvivesTheRemovalOfWhatItHoldsOrItsParent) {
    BenchTop top;
    const Node shelf = top.scene.add_node();
    const Node first = top.thing({0, 0, 1}), second = top.thing({1, 0, 1});
    top.scene.set_parent(second, shelf);
    top.grab_at(Hand::left, {0, 0, 1});
    top.grab_at(Hand::right, {1, 0, 1});
    top.scene.remove(first);
    top.scene.remove(shelf);
    top.open(Hand::right);
    EXPECT_FALSE(top.grabber.held(Hand::left));
    EXPECT_FALSE(top.scene.parent(second));
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "'ghost' has no mesh",
                           [&] { top.grabber.add(top.scene.add_node({.name = "ghost"})); }));
}

TEST(Grab, NothingIsLeftUnderTheRigOrChangesSizeWhateverTheHandsDo) {
    using enum ScriptEvent;
    std::mt19937 random(7);
    const auto near_origin = [&] { return static_cast<float>(random() % 400) / 1000 - 0.2F; };
    BenchTop top;
    std::vector<Node> things(6);
    for (int step = 0; step < 10'000; ++step) {
        const Hand hand = both_hands[random() % 2];
        Node& thing = things[random() % things.size()];
        if (!top.scene.contains(thing)) {
            thing = top.thing({near_origin(), near_origin(), 0.2F}, {0.1F, 0.2F, 0.1F},
                              {random() % 2 == 0 ? SecondHand::joins : SecondHand::takes});
            top.physics.add(thing);
        }
        const auto choice = random() % 100;
        if (choice < 40) {
            top.move_hand(hand, {near_origin(), near_origin(), 0.1F}, {degrees(random() % 360)});
        } else if (choice < 80) {
            top.press(hand, "squeeze", static_cast<float>(random() % 2));
        } else if (choice < 90) {
            top.raise(std::array{left_lost, right_lost, focus_lost, left_found, right_found,
                                 focus_gained, focus_gained}[random() % 7]);
        } else if (choice < 95) {
            top.scene.set_enabled(thing, random() % 3 != 0);
        } else {
            top.scene.remove(thing);
        }
        top.step();
        for (const Node each : things) {
            if (!top.scene.contains(each)) continue;
            const bool is_held =
                top.grabber.held(Hand::left) == each || top.grabber.held(Hand::right) == each;
            ASSERT_EQ(static_cast<bool>(top.scene.parent(each)), is_held) << step;
            ASSERT_NEAR(determinant(top.scene.model_to_world(each).linear), 1, 1e-3) << step;
            if (length(top.place_of(each).xyz()) > 5) top.scene.remove(each);
        }
    }
    EXPECT_GT(top.events.size(), 200U);
}

}  // namespace
}  // namespace vergence::test

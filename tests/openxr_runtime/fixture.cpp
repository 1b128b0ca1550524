#include "fixture.hpp"

#include <cstdlib>

#include <vergence/core/files.hpp>
#include <vergence/xr/openxr.hpp>

#include "openvr/environment.hpp"

namespace vergence::test {
namespace {

template <class From, class To>
void expect_same_pose(const Pose<From, To>& pose, const Pose<From, To>& expected) {
    EXPECT_LT(distance(pose.position, expected.position), 1e-5);
    EXPECT_NEAR(std::abs(dot(pose.rotation.xyzw(), expected.rotation.xyzw())), 1, 1e-6);
}

template <class Space>
void expect_same_motion(const Tracked<Space>& pose, const Tracked<Space>& expected) {
    EXPECT_EQ(pose.tracking, expected.tracking);
    expect_same_pose(pose, expected);
    EXPECT_LT(length(pose.velocity - expected.velocity), 1e-4);
    EXPECT_LT(length(pose.angular_velocity - expected.angular_velocity), 1e-4);
}

void expect_same_hand(const Frame& frame, const Frame& expected, Hand hand) {
    expect_same_motion(frame.hands[hand].grip, expected.hands[hand].grip);
    expect_same_motion(frame.hands[hand].aim, expected.hands[hand].aim);
    ASSERT_EQ(frame.skeletons[hand].has_value(), expected.skeletons[hand].has_value());
    for (std::size_t i = 0; frame.skeletons[hand] && i < hand_joint_count; ++i) {
        expect_same_pose(frame.skeletons[hand]->joints[i], expected.skeletons[hand]->joints[i]);
    }
}

}  // namespace

SimulatedRun::SimulatedRun(const std::string& steps, RuntimeSettings chosen)
    : settings(std::move(chosen)) {
    if (!steps.empty()) settings.script = folder.write("script", "{\"steps\": [" + steps + "]}");
    if (settings.frames == 0) settings.frames = 1'000'000;
    if (!settings.screenshot.empty()) settings.screenshot = folder.file(settings.screenshot);
    settings.report = folder.file("report");
    set_variable("XR_RUNTIME_JSON", openxr_manifest());
    set_variables(settings.to_environment());
}

Json SimulatedRun::report() const {
    return Json::parse(read_file(settings.report, 1 << 24), "the report");
}

std::string SimulatedRun::broken_rules() const {
    std::string lines;
    for (const Json& rule : report().at("broken_rules").items(100)) lines += rule.text() + '\n';
    return lines;
}

BackendRun::BackendRun(const std::string& steps, RuntimeSettings chosen, RuntimeOptions options,
                       VulkanBinding* binding)
    : SimulatedRun(steps, std::move(chosen)) {
    options.log = messages.log();
    runtime = open_openxr(std::move(options), binding != nullptr ? *binding : graphics);
}

const Frame& BackendRun::turn() {
    const Frame& frame = runtime->wait_frame();
    if (frame.should_render) {
        runtime->acquire_targets(TargetLayout::layered, {64, 64});
        runtime->submit({.head = frame.head, .views = frame.views, .layers = layers});
    }
    return frame;
}

const Frame& BackendRun::until(EventType event) {
    for (int turns = 0; turns < 2000; ++turns) {
        if (const Frame& frame = turn(); frame.has(event)) return frame;
    }
    throw std::runtime_error("the event did not come");
}

Json BackendRun::finish() {
    runtime.reset();
    EXPECT_EQ(broken_rules(), "");
    return report();
}

void expect_same_frame(const Frame& frame, const Frame& expected) {
    EXPECT_NEAR(frame.time.seconds(), expected.time.seconds(), 1e-7);
    EXPECT_EQ(frame.missed, expected.missed);
    EXPECT_EQ(frame.state, expected.state);
    EXPECT_EQ(frame.should_render, expected.should_render);
    EXPECT_EQ(frame.profiles, expected.profiles);
    EXPECT_TRUE(frame.actions == expected.actions);
    expect_same_motion(frame.head, expected.head);
    expect_same_motion(frame.gaze, expected.gaze);
    for (const Hand hand : both_hands) expect_same_hand(frame, expected, hand);

    ASSERT_EQ(frame.views.size(), expected.views.size());
    for (std::size_t i = 0; i < frame.views.size(); ++i) {
        expect_same_pose(frame.views[i].eye_to_head, expected.views[i].eye_to_head);
        EXPECT_NEAR(frame.views[i].tangents.left, expected.views[i].tangents.left, 1e-5);
        EXPECT_NEAR(frame.views[i].tangents.up, expected.views[i].tangents.up, 1e-5);
    }
    ASSERT_EQ(frame.trackers.size(), expected.trackers.size());
    for (std::size_t i = 0; i < frame.trackers.size(); ++i) {
        EXPECT_EQ(frame.trackers[i].role, expected.trackers[i].role);
        expect_same_motion(frame.trackers[i].pose, expected.trackers[i].pose);
    }
    ASSERT_EQ(frame.events.size(), expected.events.size());
    for (std::size_t i = 0; i < frame.events.size(); ++i) {
        EXPECT_EQ(frame.events[i].type, expected.events[i].type);
        expect_same_pose(frame.events[i].new_to_old, expected.events[i].new_to_old);
    }
}

}  // namespace vergence::test

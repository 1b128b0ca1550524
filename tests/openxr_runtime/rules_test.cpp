// The runtime is strict, and says what the specification says.
#include <cstring>
#include <future>
#include <limits>

#include "raw_program.hpp"

namespace vergence::test {
namespace {

using States = std::vector<XrSessionState>;

TEST(OpenXrRuntime, ASessionNeedsTheGraphicsRequirementsAndTheFaultHasASentence) {
    RawProgram program;
    EXPECT_EQ(program.create_session(), XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING);
    xrDestroyInstance(std::exchange(program.instance, nullptr));
    EXPECT_EQ(program.broken_rules(),
              "xrCreateSession returned XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING: ask for the "
              "graphics requirements before creating a session\n");
}

TEST(OpenXrRuntime, SessionsBeginAndEndOnlyInTheirStates) {
    RawProgram program(
        R"({"at": 0.01, "event": "headset_off"}, {"at": 0.04, "event": "headset_on"})");
    program.start();
    EXPECT_EQ(program.begin_session(), XR_ERROR_SESSION_RUNNING);
    EXPECT_EQ(xrEndSession(program.session), XR_ERROR_SESSION_NOT_STOPPING);
    EXPECT_TRUE(program.begin_frame().shouldRender);
    EXPECT_EQ(program.end_frame(), XR_SUCCESS);

    EXPECT_EQ(program.poll(), (States{XR_SESSION_STATE_VISIBLE, XR_SESSION_STATE_SYNCHRONIZED,
                                      XR_SESSION_STATE_STOPPING}));
    EXPECT_FALSE(program.begin_frame().shouldRender);
    EXPECT_EQ(xrEndSession(program.session), XR_SUCCESS);
    XrFrameState state{XR_TYPE_FRAME_STATE};
    EXPECT_EQ(xrWaitFrame(program.session, nullptr, &state), XR_ERROR_SESSION_NOT_RUNNING);
    EXPECT_EQ(program.begin_session(), XR_ERROR_SESSION_NOT_READY);
    EXPECT_EQ(program.poll(), States{XR_SESSION_STATE_IDLE});
    EXPECT_EQ(program.poll(), States{XR_SESSION_STATE_READY});
}

TEST(OpenXrRuntime, FramesAndImagesKeepTheirOrder) {
    RawProgram program;
    program.start();
    EXPECT_EQ(xrBeginFrame(program.session, nullptr), XR_ERROR_CALL_ORDER_INVALID);
    EXPECT_EQ(program.end_frame(), XR_ERROR_CALL_ORDER_INVALID);
    XrFrameState state{};
    EXPECT_EQ(xrWaitFrame(program.session, nullptr, &state), XR_ERROR_VALIDATION_FAILURE);

    state.type = XR_TYPE_FRAME_STATE;
    EXPECT_EQ(xrWaitFrame(program.session, nullptr, &state), XR_SUCCESS);
    auto second = std::async(std::launch::async,
                             [&] { return xrWaitFrame(program.session, nullptr, &state); });
    EXPECT_EQ(second.wait_for(std::chrono::milliseconds(50)), std::future_status::timeout);
    EXPECT_EQ(xrBeginFrame(program.session, nullptr), XR_SUCCESS);
    EXPECT_EQ(second.get(), XR_SUCCESS);
    EXPECT_EQ(xrBeginFrame(program.session, nullptr), XR_FRAME_DISCARDED);
    EXPECT_EQ(program.end_frame(), XR_ERROR_TIME_INVALID);

    std::uint32_t index = 0;
    const XrSwapchainImageWaitInfo wait{XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO};
    EXPECT_EQ(xrWaitSwapchainImage(program.swapchain, &wait), XR_ERROR_CALL_ORDER_INVALID);
    for (int i = 0; i < 3; ++i) xrAcquireSwapchainImage(program.swapchain, nullptr, &index);
    EXPECT_EQ(xrAcquireSwapchainImage(program.swapchain, nullptr, &index),
              XR_ERROR_CALL_ORDER_INVALID);
    EXPECT_EQ(xrReleaseSwapchainImage(program.swapchain, nullptr), XR_ERROR_CALL_ORDER_INVALID);
    EXPECT_EQ(xrDestroySwapchain(program.swapchain), XR_SUCCESS);
    EXPECT_EQ(xrWaitSwapchainImage(program.swapchain, &wait), XR_ERROR_HANDLE_INVALID);
}

TEST(OpenXrRuntime, FaultyLayersAreRefused) {
    RawProgram program;
    program.start();
    const XrSwapchain depth_chain = program.make_swapchain(VK_FORMAT_D32_SFLOAT);
    using ProjectionView = XrCompositionLayerProjectionView;
    using Depth = XrCompositionLayerDepthInfoKHR;
    const auto submit = [&](std::uint32_t count,
                            const std::function<void(ProjectionView&, Depth&)>& spoil) {
        Depth depth{
            XR_TYPE_COMPOSITION_LAYER_DEPTH_INFO_KHR, nullptr, {depth_chain, {{}, {8, 8}}}, 0, 1,
            std::numeric_limits<float>::infinity(),   0.1F};
        ProjectionView view{XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                            &depth,
                            {{0, 0, 0, 1.005F}},
                            {-1, 1, 1, -1},
                            {program.swapchain, {{}, {8, 8}}}};
        spoil(view, depth);
        const ProjectionView views[] = {view, view};
        const XrCompositionLayerProjection layer{
            XR_TYPE_COMPOSITION_LAYER_PROJECTION, nullptr, 0, program.stage, count, views};
        program.begin_frame();
        return program.end_frame(&layer);
    };
    const auto sound = [](auto&, auto&) {};
    EXPECT_EQ(submit(2, sound), XR_ERROR_LAYER_INVALID);
    program.draw(program.swapchain);
    program.draw(depth_chain);
    EXPECT_EQ(submit(2, sound), XR_SUCCESS);
    EXPECT_EQ(submit(1, sound), XR_ERROR_VALIDATION_FAILURE);
    EXPECT_EQ(submit(2, [](auto& view, auto&) { view.pose.orientation.w = 1.02F; }),
              XR_ERROR_POSE_INVALID);
    EXPECT_EQ(submit(2, [](auto& view, auto&) { view.subImage.imageRect.offset.x = 1; }),
              XR_ERROR_SWAPCHAIN_RECT_INVALID);
    EXPECT_EQ(submit(2, [](auto& view, auto&) { view.fov.angleUp = 45; }),
              XR_ERROR_VALIDATION_FAILURE);
    EXPECT_EQ(submit(2, [](auto&, auto& depth) { std::swap(depth.minDepth, depth.maxDepth); }),
              XR_ERROR_VALIDATION_FAILURE);
    EXPECT_EQ(submit(2, [](auto&, auto& depth) { depth.nearZ = depth.farZ; }),
              XR_ERROR_VALIDATION_FAILURE);
}

// OpenXR has Y up and -Z forward. Turned left by 90 degrees, the head's right is the room's -Z.
TEST(OpenXrRuntime, ViewsAreInOpenXrsOwnAxes) {
    RawProgram program(
        R"({"at": 0, "head": [1, 2, 1.5, 90, 0, 0]}, {"at": 0.01, "event": "tracking_lost"})");
    program.start();
    program.begin_frame();
    XrViewLocateInfo info{XR_TYPE_VIEW_LOCATE_INFO, nullptr,
                          XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO, program.time, program.stage};
    XrViewState state{XR_TYPE_VIEW_STATE};
    XrView views[] = {{XR_TYPE_VIEW}, {XR_TYPE_VIEW}};
    std::uint32_t count = 0;
    EXPECT_EQ(xrLocateViews(program.session, &info, &state, 1, &count, views),
              XR_ERROR_SIZE_INSUFFICIENT);
    ASSERT_EQ(xrLocateViews(program.session, &info, &state, 2, &count, views), XR_SUCCESS);
    const auto [orientation, position] = views[1].pose;
    EXPECT_LT(length(Vec3{position.x, position.y, position.z} - Vec3{1, 1.5F, -2.034147F}), 1e-5);
    EXPECT_NEAR(orientation.y, 0.707107, 1e-5);
    EXPECT_NEAR(views[1].fov.angleDown * 180 / pi<>, -55, 1e-3);
    EXPECT_NEAR(views[1].fov.angleRight * 180 / pi<>, 54, 1e-3);

    program.begin_frame();
    info.displayTime = program.time;
    xrLocateViews(program.session, &info, &state, 2, &count, views);
    EXPECT_EQ(state.viewStateFlags, 0);
}

class OpenXrActions : public ::testing::Test {
protected:
    OpenXrActions() {
        program.start();
        const XrActionSetCreateInfo info{XR_TYPE_ACTION_SET_CREATE_INFO, nullptr, "set", "Set"};
        xrCreateActionSet(program.instance, &info, &set);
        EXPECT_EQ(add("fire", "Fire", &fire), XR_SUCCESS);
    }

    XrResult add(const char* name, const char* title, XrAction* action) const {
        XrActionCreateInfo info{.type = XR_TYPE_ACTION_CREATE_INFO,
                                .actionType = XR_ACTION_TYPE_BOOLEAN_INPUT};
        std::memcpy(info.actionName, name, std::strlen(name) + 1);
        std::memcpy(info.localizedActionName, title, std::strlen(title) + 1);
        return xrCreateAction(set, &info, action);
    }
    XrResult suggest(const char* profile, const char* path) const {
        const XrActionSuggestedBinding binding{fire, program.path(path)};
        const XrInteractionProfileSuggestedBinding info{
            XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, nullptr, program.path(profile), 1,
            &binding};
        return xrSuggestInteractionProfileBindings(program.instance, &info);
    }
    XrResult attach() const {
        const XrSessionActionSetsAttachInfo info{XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, nullptr,
                                                 1, &set};
        return xrAttachSessionActionSets(program.session, &info);
    }
    XrResult sync() const {
        const XrActiveActionSet active{set};
        const XrActionsSyncInfo info{XR_TYPE_ACTIONS_SYNC_INFO, nullptr, 1, &active};
        return xrSyncActions(program.session, &info);
    }
    XrResult read(XrPath subaction = XR_NULL_PATH) {
        const XrActionStateGetInfo info{XR_TYPE_ACTION_STATE_GET_INFO, nullptr, fire, subaction};
        return xrGetActionStateBoolean(program.session, &info, &state);
    }

    RawProgram program{R"({"at": 0.01, "input": {"/user/hand/left/input/trigger": 1}},
                          {"at": 0.02, "event": "focus_lost"})"};
    XrActionSet set = XR_NULL_HANDLE;
    XrAction fire = XR_NULL_HANDLE;
    XrActionStateBoolean state{XR_TYPE_ACTION_STATE_BOOLEAN};
    const char* simple = "/interaction_profiles/khr/simple_controller";
};

TEST_F(OpenXrActions, DeclarationsAreChecked) {
    XrAction other = XR_NULL_HANDLE;
    XrPath path = XR_NULL_PATH;
    EXPECT_EQ(add("", "A", &other), XR_ERROR_NAME_INVALID);
    EXPECT_EQ(add("Jump", "A", &other), XR_ERROR_PATH_FORMAT_INVALID);
    EXPECT_EQ(add("fire", "A", &other), XR_ERROR_NAME_DUPLICATED);
    EXPECT_EQ(add("jump", "Fire", &other), XR_ERROR_LOCALIZED_NAME_DUPLICATED);
    EXPECT_EQ(xrStringToPath(program.instance, "/user//left", &path), XR_ERROR_PATH_FORMAT_INVALID);
    EXPECT_EQ(suggest(simple, "/user/hand/left/input/trigger/value"), XR_ERROR_PATH_UNSUPPORTED);
    EXPECT_EQ(suggest("/interaction_profiles/hp/mixed_reality_controller",
                      "/user/hand/left/input/x/click"),
              XR_ERROR_PATH_UNSUPPORTED);
    EXPECT_EQ(sync(), XR_ERROR_ACTIONSET_NOT_ATTACHED);
    EXPECT_EQ(attach(), XR_SUCCESS);
    EXPECT_EQ(attach(), XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    EXPECT_EQ(add("jump", "Jump", &other), XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    EXPECT_EQ(suggest(simple, "/user/hand/left/input/select"),
              XR_ERROR_ACTIONSETS_ALREADY_ATTACHED);
    EXPECT_EQ(read(program.path("/user/hand/left")), XR_ERROR_PATH_UNSUPPORTED);
}

TEST_F(OpenXrActions, StateChangesOnlyAtSyncAndGoesQuietlyWithFocus) {
    suggest(simple, "/user/hand/left/input/menu/click");
    suggest(simple, "/user/hand/left/input/select/click");
    attach();
    program.begin_frame();
    sync();
    program.begin_frame();
    read();
    EXPECT_TRUE(state.isActive && !state.currentState);
    sync();
    read();
    EXPECT_TRUE(state.currentState && state.changedSinceLastSync);
    program.begin_frame();
    EXPECT_EQ(sync(), XR_SESSION_NOT_FOCUSED);
    read();
    EXPECT_FALSE(state.isActive || state.currentState || state.changedSinceLastSync);
}

}  // namespace
}  // namespace vergence::test

#include "xr/openxr/input.hpp"

#include <fmt/core.h>

#include "core/fail.hpp"
#include "xr/default_actions.hpp"
#include "xr/localized.hpp"
#include "xr/profiles.hpp"
#include "xr/raw_inputs.hpp"

namespace vergence::openxr {
namespace {

// In the order of `ActionType`.
constexpr std::array action_types{XR_ACTION_TYPE_BOOLEAN_INPUT, XR_ACTION_TYPE_FLOAT_INPUT,
                                  XR_ACTION_TYPE_VECTOR2F_INPUT, XR_ACTION_TYPE_POSE_INPUT,
                                  XR_ACTION_TYPE_VIBRATION_OUTPUT};

// OpenXR refuses two equal localised names side by side.
std::string unique_title(std::string_view wanted, std::set<std::string>& taken) {
    const std::string_view stem = shortened(wanted, XR_MAX_LOCALIZED_ACTION_NAME_SIZE - 8);
    std::string title(stem);
    for (int copy = 2; !taken.insert(title).second; ++copy)
        title = fmt::format("{} ({})", stem, copy);
    return title;
}

}  // namespace

Input::Input(const Instance& instance, XrSession session, const Spaces& spaces,
             const RuntimeOptions& options)
    : instance_(instance),
      session_(session),
      spaces_(spaces),
      options_(options),
      hand_paths_{instance.path(user_path(Hand::left)), instance.path(user_path(Hand::right))} {
    for (const ActionSetDescription& set : options.actions.sets()) {
        add_set(set.name, localized_name(set.localized, options.language, set.name), set.priority);
    }
    add_set(std::string(own_set_name), "Tracking", 0);
    for (const DeclaredAction& action : options.actions.all()) add_declared(action);
}

void Input::add_set(const std::string& name, const std::string& title, std::uint32_t priority) {
    XrActionSetCreateInfo info{.type = XR_TYPE_ACTION_SET_CREATE_INFO, .priority = priority};
    copy_name(name, info.actionSetName);
    copy_name(unique_title(title, set_titles_), info.localizedActionSetName);
    sets_.push_back({create("making an action set", xrCreateActionSet, xrDestroyActionSet,
                            instance_.get(), info)});
}

void Input::add_declared(const DeclaredAction& action) {
    const bool is_tracking = !has_state(action.type);
    Set& set = is_tracking ? sets_.back() : sets_[action.set.index];
    const std::string name =
        is_tracking ? fmt::format("{}.{}", action.name, action.set.index) : action.name;
    const std::string title = localized_name(action.localized, options_.language, action.name);

    std::vector<XrPath> devices{hand_paths_.left, hand_paths_.right};
    for (const Binding& binding : action.bindings) {
        const XrPath device = instance_.path(std::string(parse_input_path(binding.path)->user));
        if (!lists(devices, device)) devices.push_back(device);
    }
    Made made{make_action(set, name, title, read_as(action), devices), devices.size() > 2};
    if (made.handle == XR_NULL_HANDLE) {
        // The runtime does not know one of the devices. Its binding will be refused by name.
        devices.resize(2);
        made = {make_action(set, name, title, read_as(action), devices)};
    }
    if (made.handle == XR_NULL_HANDLE) {
        fail(ErrorCode::runtime_failure, "the OpenXR runtime refuses the action '{}'", action.name);
    }
    for (const Binding& binding : action.bindings)
        suggestions_.add(made.handle, action.name, binding);
    if (action.type == ActionType::pose) {
        for (const Hand hand : both_hands)
            made.spaces[hand] = make_space(made.handle, hand_paths_[hand]);
    }
    actions_.push_back(std::move(made));
}

// Null if it is refused. An action is destroyed with its set.
XrAction Input::make_action(Set& set, const std::string& name, const std::string& title,
                            ActionType type, const std::vector<XrPath>& devices) {
    XrActionCreateInfo info{.type = XR_TYPE_ACTION_CREATE_INFO,
                            .actionType = action_types.at(static_cast<std::size_t>(type)),
                            .countSubactionPaths = count_of(devices),
                            .subactionPaths = devices.data()};
    copy_name(name, info.actionName);
    copy_name(unique_title(title, set.titles), info.localizedActionName);
    XrAction action = XR_NULL_HANDLE;
    if (is_accepted(xrCreateAction(set.handle.get(), &info, &action), "making an action"))
        return action;
    set.titles.erase(info.localizedActionName);
    return XR_NULL_HANDLE;
}

Owned<XrSpace> Input::make_space(XrAction action, XrPath device) const {
    const XrActionSpaceCreateInfo info{.type = XR_TYPE_ACTION_SPACE_CREATE_INFO,
                                       .action = action,
                                       .subactionPath = device,
                                       .poseInActionSpace = identity_pose};
    return create("making a space", xrCreateActionSpace, xrDestroySpace, session_, info);
}

std::vector<Owned<XrSpace>> Input::add_poses(const std::string& name, const std::string& profile,
                                             const std::vector<std::string>& paths) {
    // An action for each, since runtimes differ in which devices can be subaction paths.
    std::vector<Owned<XrSpace>> made;
    for (const std::string& path : paths) {
        const std::string_view user = parse_input_path(path)->user;
        const std::string own_name = fmt::format("{}.{}", name, user.substr(user.rfind('/') + 1));
        XrAction action = make_action(sets_.back(), own_name, own_name, ActionType::pose, {});
        if (action == XR_NULL_HANDLE) return {};
        suggestions_.add(action, own_name, {path, profile});
        made.push_back(make_space(action, XR_NULL_PATH));
    }
    return made;
}

void Input::attach() {
    suggestions_.submit(instance_, options_.log);
    std::vector<XrActionSet> handles;
    handles.reserve(sets_.size());
    for (const Set& set : sets_) handles.push_back(set.handle.get());
    const XrSessionActionSetsAttachInfo info{.type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO,
                                             .countActionSets = count_of(handles),
                                             .actionSets = handles.data()};
    check(xrAttachSessionActionSets(session_, &info), "attaching the actions");
}

void Input::read_profiles() {
    for (const Hand hand : both_hands) {
        XrInteractionProfileState state{XR_TYPE_INTERACTION_PROFILE_STATE};
        check(xrGetCurrentInteractionProfile(session_, hand_paths_[hand], &state),
              "naming a controller");
        if (state.interactionProfile == profile_paths_[hand]) continue;
        profile_paths_[hand] = state.interactionProfile;
        profiles_[hand] = instance_.text(state.interactionProfile);
    }
}

bool Input::read(const std::vector<bool>& active_sets, XrTime time, Frame& reading) {
    active_.clear();
    for (std::size_t i = 0; i < sets_.size(); ++i) {
        if (i == active_sets.size() || active_sets[i]) active_.push_back({sets_[i].handle.get()});
    }
    const XrActionsSyncInfo sync{.type = XR_TYPE_ACTIONS_SYNC_INFO,
                                 .countActiveActionSets = count_of(active_),
                                 .activeActionSets = active_.data()};
    if (check(xrSyncActions(session_, &sync), "reading input") == XR_SESSION_NOT_FOCUSED)
        return false;

    for (std::size_t i = 0; i < actions_.size(); ++i) {
        const DeclaredAction& declared = options_.actions.all()[i];
        const ActionType type = read_as(declared);
        if (!active_sets[declared.set.index] || !has_state(type)) continue;
        const Made& action = actions_[i];
        for (const Hand hand : both_hands) {
            reading.actions[i].hands[hand] = read_state(action.handle, type, hand_paths_[hand]);
        }
        if (action.has_other_devices)
            reading.actions[i].any = read_state(action.handle, type, XR_NULL_PATH);
    }
    locate_hands(time, reading.hands);
    for (ActionPose& pose : reading.poses) {
        for (const Hand hand : both_hands)
            pose.hands[hand] =
                spaces_.locate<Model>(actions_[pose.action.index].spaces[hand].get(), time);
    }
    // The event for a new profile is queued by the sync, a frame too late for a new controller.
    read_profiles();
    reading.profiles = profiles_;
    return true;
}

ActionState<Vec2> Input::read_state(XrAction action, ActionType type, XrPath device) const {
    const XrActionStateGetInfo info{
        .type = XR_TYPE_ACTION_STATE_GET_INFO, .action = action, .subactionPath = device};
    const auto get = [&](auto state, auto function) {
        check(function(session_, &info, &state), "reading an action");
        return state;
    };
    if (type == ActionType::button) {
        const auto state =
            get(XrActionStateBoolean{XR_TYPE_ACTION_STATE_BOOLEAN}, xrGetActionStateBoolean);
        return {.value = {state.currentState ? 1.0F : 0.0F, 0},
                .active = state.isActive != XR_FALSE};
    }
    if (type == ActionType::value) {
        const auto state =
            get(XrActionStateFloat{XR_TYPE_ACTION_STATE_FLOAT}, xrGetActionStateFloat);
        return {.value = {state.currentState, 0}, .active = state.isActive != XR_FALSE};
    }
    const auto state =
        get(XrActionStateVector2f{XR_TYPE_ACTION_STATE_VECTOR2F}, xrGetActionStateVector2f);
    return {.value = {state.currentState.x, state.currentState.y},
            .active = state.isActive != XR_FALSE};
}

void Input::locate_hands(XrTime time, PerHand<HandState>& hands) const {
    for (const Hand hand : both_hands) {
        hands[hand] = {spaces_.locate<Grip>(actions_[actions::grip.index].spaces[hand].get(), time),
                       spaces_.locate<Aim>(actions_[actions::aim.index].spaces[hand].get(), time)};
    }
}

void Input::pulse(Hand hand, const Vibration& vibration) {
    const XrHapticActionInfo info{.type = XR_TYPE_HAPTIC_ACTION_INFO,
                                  .action = actions_[vibration.action.index].handle,
                                  .subactionPath = hand_paths_[hand]};
    if (vibration.amplitude == 0) {
        check(xrStopHapticFeedback(session_, &info), "stopping a vibration");
        return;
    }
    const XrDuration nanoseconds =
        std::chrono::round<std::chrono::nanoseconds>(vibration.duration).count();
    const XrHapticVibration wanted{
        .type = XR_TYPE_HAPTIC_VIBRATION,
        .duration = nanoseconds > 0 ? nanoseconds : XR_MIN_HAPTIC_DURATION,
        .frequency = vibration.frequency,
        .amplitude = vibration.amplitude};
    check(xrApplyHapticFeedback(session_, &info,
                                reinterpret_cast<const XrHapticBaseHeader*>(&wanted)),
          "vibrating");
}

}  // namespace vergence::openxr

// Syncing actions with the simulated controllers, reading them, and haptics.
#include "simulator/openxr_runtime/functions.hpp"
#include "simulator/openxr_runtime/profiles.hpp"

namespace vergence::openxr_runtime {
namespace {

struct BoundSource {
    XrAction handle;
    const ActionObject* action;
    std::uint32_t priority;
    XrPath path;
    XrPath user;
    InputPath input;
};

// The controllers' own profile, or else the first that the program has bindings for.
std::string choose_hand_profile(Host& host) {
    const auto& suggestions = host.instance().suggestions;
    const std::string& own = host.model.room().profiles.left;
    if (suggestions.contains(own)) return own;
    for (const ControllerProfile& profile : controller_profiles()) {
        if (suggestions.contains(profile.path)) return std::string(profile.path);
    }
    return {};
}

bool is_present(const Frame& room, const InputPath& input) {
    if (const auto hand = input.hand()) return room.hands[*hand].grip.is_valid();
    return input.user == gaze_user ||
           std::ranges::any_of(room.trackers, [&](const Tracker& tracker) {
               return input.user.substr(tracker_user_prefix.size()) == tracker.role;
           });
}

std::vector<BoundSource> bound_sources(Host& host) {
    Instance& instance = host.instance();
    std::vector<BoundSource> sources;
    for (const auto& [profile, bindings] : instance.suggestions) {
        if (profile != host.session().hand_profile && profile != gaze_profile &&
            profile != tracker_profile) {
            continue;
        }
        for (const XrActionSuggestedBinding& binding : bindings) {
            if (!instance.actions.has(binding.action)) continue;
            const ActionObject& action = instance.actions.at(binding.action);
            const InputPath input = *parse_input_path(instance.text_of(binding.binding));
            sources.push_back({binding.action, &action,
                               instance.action_sets.at(action.set).priority, binding.binding,
                               instance.path(input.user), input});
        }
    }
    return sources;
}

Vec2 read_source(Host& host, const BoundSource& source) {
    std::string path = host.instance().text_of(source.path);
    // Where the program's controller is not the simulated one, the nearest input stands in.
    const ControllerProfile* own = find_profile(host.model.room().profiles.left);
    for (const auto& [missing, nearest] :
         {std::pair("select", "trigger"), {"trackpad", "thumbstick"}}) {
        if (source.input.identifier == missing && !own->has(source.input.source)) {
            path.replace(path.find(missing), source.input.identifier.size(), nearest);
        }
    }
    const XrActionType type = source.action->type;
    return host.model.inputs().read(path, type == XR_ACTION_TYPE_BOOLEAN_INPUT ? ActionType::button
                                          : type == XR_ACTION_TYPE_VECTOR2F_INPUT
                                              ? ActionType::axis2d
                                              : ActionType::value);
}

void require_attached(Host& host, XrActionSet set) {
    const std::string& name = host.instance().action_sets.at(set).name;
    if (host.session().attached.contains(set)) return;
    refuse(XR_ERROR_ACTIONSET_NOT_ATTACHED, "the set '{}' is not attached to the session", name);
}

void check_active_set(Host& host, const XrActiveActionSet& active) {
    require_attached(host, active.actionSet);
    if (active.subactionPath == XR_NULL_PATH) return;
    const std::string& path = host.instance().text_of(active.subactionPath);
    for (const auto& [handle, action] : host.instance().actions.all()) {
        if (action.set == active.actionSet && action.has_subaction(active.subactionPath)) return;
    }
    refuse(XR_ERROR_PATH_UNSUPPORTED, "no action of the set was created with {}", path);
}

decltype(Session::synced) read_actions(Host& host, std::span<const XrActiveActionSet> sets) {
    std::vector<BoundSource> live = bound_sources(host);
    std::erase_if(live, [&](const BoundSource& source) {
        return !is_present(host.model.room(), source.input) ||
               std::ranges::none_of(sets, [&](const XrActiveActionSet& set) {
                   return set.actionSet == source.action->set &&
                          (set.subactionPath == XR_NULL_PATH || set.subactionPath == source.user);
               });
    });
    std::map<std::string_view, std::uint32_t> highest;
    for (const BoundSource& source : live) {
        highest[source.input.source] = std::max(highest[source.input.source], source.priority);
    }
    decltype(Session::synced) states;
    for (const BoundSource& source : live) {
        if (source.priority < highest[source.input.source]) continue;
        const Vec2 value = read_source(host, source);
        for (const XrPath subaction : {XrPath{XR_NULL_PATH}, source.user}) {
            SyncedState& state = states[{source.handle, subaction}];
            if (state.is_active && length(value) <= length(state.value)) continue;
            state = {
                .value = value, .is_active = true, .source = host.instance().text_of(source.path)};
        }
    }
    return states;
}

XrResult sync_actions(Host& host, XrSession handle, const XrActionsSyncInfo* info) {
    Session& session = host.session(handle);
    const std::uint32_t count = checked(info).countActiveActionSets;
    const std::span sets(count > 0 ? &checked(info->activeActionSets) : nullptr, count);
    for (const XrActiveActionSet& set : sets) check_active_set(host, set);
    const auto before = std::exchange(session.synced, {});
    if (session.state != XR_SESSION_STATE_FOCUSED) return XR_SESSION_NOT_FOCUSED;

    if (std::string profile = choose_hand_profile(host); profile != session.hand_profile) {
        session.hand_profile = std::move(profile);
        host.instance().send(XrEventDataInteractionProfileChanged{.session = handle});
    }
    if (session.lists_render_models != host.model.offers_controller_models() &&
        host.instance().extensions.contains(XR_EXT_INTERACTION_RENDER_MODEL_EXTENSION_NAME)) {
        session.lists_render_models = !session.lists_render_models;
        host.instance().events.push_back(
            {XR_TYPE_EVENT_DATA_INTERACTION_RENDER_MODELS_CHANGED_EXT});
    }
    session.synced = read_actions(host, sets);
    for (auto& [key, state] : session.synced) {
        const auto old = before.find(key);
        state.has_changed = old != before.end() && old->second.value != state.value;
        state.changed_at =
            old == before.end() || state.has_changed ? host.now() : old->second.changed_at;
    }
    return XR_SUCCESS;
}

const ActionObject& attached_action(Host& host, XrSession handle, XrAction action) {
    host.session(handle);
    const ActionObject& found = host.instance().actions.at(action);
    require_attached(host, found.set);
    return found;
}

template <XrActionType Type, class State>
XrResult get_action_state(Host& host, XrSession handle, const XrActionStateGetInfo* info,
                          State* state) {
    attached_action(host, handle, checked(info).action).check_use(Type, info->subactionPath);
    const auto& synced = host.session().synced;
    const auto found = synced.find({info->action, info->subactionPath});
    const SyncedState current = found == synced.end() ? SyncedState() : found->second;
    checked(state).isActive = current.is_active;
    if constexpr (Type != XR_ACTION_TYPE_POSE_INPUT) {
        state->changedSinceLastSync = current.has_changed;
        state->lastChangeTime = current.changed_at;
        if constexpr (Type == XR_ACTION_TYPE_VECTOR2F_INPUT) {
            state->currentState = {current.value.x, current.value.y};
        } else {
            state->currentState = static_cast<decltype(state->currentState)>(current.value.x);
        }
    }
    return XR_SUCCESS;
}

constexpr auto get_boolean = get_action_state<XR_ACTION_TYPE_BOOLEAN_INPUT, XrActionStateBoolean>;
constexpr auto get_float = get_action_state<XR_ACTION_TYPE_FLOAT_INPUT, XrActionStateFloat>;
constexpr auto get_vector = get_action_state<XR_ACTION_TYPE_VECTOR2F_INPUT, XrActionStateVector2f>;
constexpr auto get_pose = get_action_state<XR_ACTION_TYPE_POSE_INPUT, XrActionStatePose>;

XrResult get_current_profile(Host& host, XrSession handle, XrPath user,
                             XrInteractionProfileState* state) {
    const Session& session = host.session(handle);
    Instance& instance = host.instance();
    require(!session.attached.empty(), XR_ERROR_ACTIONSET_NOT_ATTACHED,
            "attach the action sets first");
    const InputPath device{.user = instance.text_of(user)};
    if (!is_user_path(instance, device.user)) {
        refuse(XR_ERROR_PATH_UNSUPPORTED, "{} is not a top-level user path", device.user);
    }
    const bool is_tracker =
        device.user.starts_with(tracker_user_prefix) && is_present(host.model.room(), device);
    const std::string_view profile = device.hand()              ? session.hand_profile
                                     : device.user == gaze_user ? gaze_profile
                                     : is_tracker               ? tracker_profile
                                                                : std::string_view();
    checked(state).interactionProfile =
        instance.suggestions.contains(profile) ? instance.path(profile) : XR_NULL_PATH;
    return XR_SUCCESS;
}

XrResult enumerate_bound_sources(Host& host, XrSession handle,
                                 const XrBoundSourcesForActionEnumerateInfo* info,
                                 std::uint32_t capacity, std::uint32_t* count, XrPath* items) {
    attached_action(host, handle, checked(info).action);
    std::vector<XrPath> paths;
    for (const BoundSource& source : bound_sources(host)) {
        if (source.handle == info->action) paths.push_back(source.path);
    }
    return give_list(paths, capacity, count, items);
}

XrResult get_source_name(Host& host, XrSession handle,
                         const XrInputSourceLocalizedNameGetInfo* info, std::uint32_t capacity,
                         std::uint32_t* count, char* buffer) {
    const Session& session = host.session(handle);
    require(!session.attached.empty(), XR_ERROR_ACTIONSET_NOT_ATTACHED,
            "attach the action sets first");
    const auto input = parse_input_path(host.instance().text_of(checked(info).sourcePath));
    require(input.has_value(), XR_ERROR_PATH_UNSUPPORTED, "that is not the path of an input");
    require(info->whichComponents != 0, XR_ERROR_VALIDATION_FAILURE,
            "ask for some part of the name");
    // In the order of the bits that ask for them.
    const std::string_view parts[] = {input->user, session.hand_profile, input->identifier};
    std::string name;
    for (std::size_t i = 0; i < std::size(parts); ++i) {
        if ((info->whichComponents >> i & 1) == 0) continue;
        name.append(name.empty() ? "" : " ").append(parts[i].substr(parts[i].rfind('/') + 1));
    }
    return give_text(name, capacity, count, buffer);
}

XrResult vibrate(Host& host, XrSession handle, const XrHapticActionInfo* info,
                 const XrHapticVibration& pulse) {
    attached_action(host, handle, checked(info).action)
        .check_use(XR_ACTION_TYPE_VIBRATION_OUTPUT, info->subactionPath);
    const Session& session = host.session();
    if (session.state != XR_SESSION_STATE_FOCUSED) return XR_SESSION_NOT_FOCUSED;
    for (const Hand hand : both_hands) {
        const XrPath user = host.instance().path(user_path(hand));
        if ((info->subactionPath == XR_NULL_PATH || info->subactionPath == user) &&
            session.synced.contains({info->action, user})) {
            const auto nanoseconds = static_cast<double>(std::max<XrDuration>(pulse.duration, 0));
            host.model.log_haptic(hand, seconds(nanoseconds / 1e9), pulse.frequency,
                                  pulse.amplitude);
        }
    }
    return XR_SUCCESS;
}

XrResult apply_haptics(Host& host, XrSession handle, const XrHapticActionInfo* info,
                       const XrHapticBaseHeader* pulse) {
    return vibrate(host, handle, info, checked(reinterpret_cast<const XrHapticVibration*>(pulse)));
}

XrResult stop_haptics(Host& host, XrSession handle, const XrHapticActionInfo* info) {
    return vibrate(host, handle, info, {});
}

}  // namespace

Functions input_functions() {
    return {{VERGENCE_FUNCTION(xrSyncActions, sync_actions)},
            {VERGENCE_FUNCTION(xrGetActionStateBoolean, get_boolean)},
            {VERGENCE_FUNCTION(xrGetActionStateFloat, get_float)},
            {VERGENCE_FUNCTION(xrGetActionStateVector2f, get_vector)},
            {VERGENCE_FUNCTION(xrGetActionStatePose, get_pose)},
            {VERGENCE_FUNCTION(xrGetCurrentInteractionProfile, get_current_profile)},
            {VERGENCE_FUNCTION(xrEnumerateBoundSourcesForAction, enumerate_bound_sources)},
            {VERGENCE_FUNCTION(xrGetInputSourceLocalizedName, get_source_name)},
            {VERGENCE_FUNCTION(xrApplyHapticFeedback, apply_haptics)},
            {VERGENCE_FUNCTION(xrStopHapticFeedback, stop_haptics)}};
}

}  // namespace vergence::openxr_runtime

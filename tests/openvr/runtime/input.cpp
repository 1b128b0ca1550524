#include <algorithm>

#include <vergence/core/files.hpp>

#include "core/json.hpp"
#include "core/paths.hpp"
#include "openvr/runtime/host.hpp"
#include "openvr/runtime/valve_math.hpp"

namespace vergence::test::steam {
namespace {

constexpr EVRInputError worked = EVRInputError_VRInputError_None;
constexpr std::size_t plenty = 1 << 20;

void load_bindings(const Json& file, const std::string& type) {
    Client& client = host().client();
    host().require(file.at("controller_type").text() == type,
                   "a binding file is for the controller that the manifest says");
    for (const auto& [set, lists] : file.at("bindings").members(plenty)) {
        for (const auto& [kind, list] : lists.members(plenty)) {
            for (const Json& entry : list.items(plenty)) {
                const auto add = [&, &name = set](const Json& use, const std::string& mode,
                                                  const std::string& input) {
                    const std::string action = use.at("output").text();
                    host().require(
                        client.action_types.contains(action) && action.starts_with(name + "/"),
                        "bind only the set's own actions");
                    client.bindings.push_back({type, action, entry.at("path").text(), mode, input});
                };
                if (kind != "sources") {
                    add(entry, kind, "");
                    continue;
                }
                for (const auto& [input, use] : entry.at("inputs").members(plenty))
                    add(use, entry.at("mode").text(), input);
            }
        }
    }
}

EVRInputError set_manifest(char* given) {
    if (host().has_quirk("refuses_manifest"))
        return EVRInputError_VRInputError_MismatchedActionManifest;
    Client& client = host().client();
    const std::string path = given;
    host().require(!client.has_polled, "set the manifest before polling events");
    host().require(to_path(path).is_absolute(), "the manifest's path must be absolute");
    const auto load = [](const std::string& file) {
        return Json::parse(read_file(file, plenty), file);
    };
    const Json manifest = load(path);
    for (const Json& action : manifest.at("actions").items(plenty)) {
        host().require(
            client.action_types.emplace(action.at("name").text(), action.at("type").text()).second,
            "action names are unique");
    }
    for (const Json& entry : manifest.at("default_bindings").items(plenty)) {
        load_bindings(load(to_utf8(to_path(path).replace_filename(entry.at("binding_url").text()))),
                      entry.at("controller_type").text());
    }
    return worked;
}

EVRInputError handle_for(char* name, std::uint64_t* handle) {
    auto& names = host().client().names;
    *handle = names.size();
    names.emplace_back(name);
    return worked;
}

const std::string& name_for(std::uint64_t handle) {
    return host().client().names.at(handle);
}

Hand hand_in(std::string_view path) {
    return path.starts_with("/user/hand/left") ? Hand::left : Hand::right;
}

Vec2 value_of(const SourceBinding& binding) {
    const std::map<std::string, std::string> renamed{{"grip", "squeeze"},
                                                     {"joystick", "thumbstick"},
                                                     {"application_menu", "menu"},
                                                     {"system", "menu"}};
    const std::map<std::string, std::string> components{{"button click", "/click"},
                                                        {"button touch", "/touch"},
                                                        {"trigger pull", "/value"},
                                                        {"force_sensor force", "/force"},
                                                        {"scalar_constant value", "/click"},
                                                        {"joystick position", ""},
                                                        {"trackpad position", ""}};
    const std::size_t start = binding.path.rfind('/') + 1;
    const std::string source = binding.path.substr(start);
    const std::string& component = components.at(binding.mode + " " + binding.input);
    return host().model.inputs().read(binding.path.substr(0, start) +
                                          (renamed.contains(source) ? renamed.at(source) : source) +
                                          component,
                                      component.empty()          ? ActionType::axis2d
                                      : binding.mode == "button" ? ActionType::button
                                                                 : ActionType::value);
}

EVRInputError update_actions(VRActiveActionSet_t* sets, std::uint32_t size, std::uint32_t count) {
    Host& state = host();
    Client& client = state.client();
    if (!state.require(size == sizeof *sets && !client.action_types.empty(),
                       "set the manifest before updating actions")) {
        return EVRInputError_VRInputError_InvalidParam;
    }
    std::vector<std::pair<const SourceBinding*, int>> live;
    std::map<std::string, int> highest;
    for (const VRActiveActionSet_t& set : std::span(sets, count)) {
        const std::string prefix = name_for(set.ulActionSet) + "/";
        for (const SourceBinding& binding : client.bindings) {
            if (!binding.action.starts_with(prefix) ||
                binding.controller_type != state.controller_type(hand_in(binding.path)))
                continue;
            live.emplace_back(&binding, set.nPriority);
            if (!binding.input.empty())
                highest[binding.path] = std::max(highest[binding.path], set.nPriority);
        }
    }
    client.readings.clear();
    for (const auto& [binding, priority] : live) {
        const Hand hand = hand_in(binding->path);
        const bool is_there = state.controller(hand).is_valid() ||
                              (state.has_quirk("stale_poses") && binding->mode == "poses");
        if (priority < highest[binding->path] || !is_there ||
            state.standing.state != SessionState::focused)
            continue;
        ActionReading& reading = client.readings[binding->action][hand];
        reading.active = true;
        if (binding->mode == "poses")
            reading.pose = binding->path.substr(binding->path.rfind('/') + 1);
        if (!binding->input.empty() && length(value_of(*binding)) > length(reading.value))
            reading.value = value_of(*binding);
    }
    return worked;
}

template <class Data>
ActionReading reading_for(VRActionHandle_t action, VRInputValueHandle_t device,
                          std::string_view type, std::uint32_t size) {
    Client& client = host().client();
    host().require(size == sizeof(Data), "give the size of an action's data");
    host().require(client.action_types.at(name_for(action)).starts_with(type),
                   "read an action as its own type");
    const auto& hands = client.readings[name_for(action)];
    if (device != 0) return hands[hand_in(name_for(device))];
    return hands.left.active ? hands.left : hands.right;
}

Hand skeleton_hand(VRActionHandle_t action) {
    return host().client().readings[name_for(action)].left.active ? Hand::left : Hand::right;
}

EVRInputError pose_data(VRActionHandle_t action, ETrackingUniverseOrigin origin,
                        InputPoseActionData_t* data, std::uint32_t size,
                        VRInputValueHandle_t device) {
    Host& state = host();
    state.require(origin == ETrackingUniverseOrigin_TrackingUniverseStanding,
                  "this runtime gives only standing poses");
    if (state.client().action_types.at(name_for(action)) == "skeleton") {
        *data = {.bActive = true, .pose = valve_pose(state.controller(skeleton_hand(action)))};
        return worked;
    }
    const ActionReading reading = reading_for<InputPoseActionData_t>(action, device, "pose", size);
    const bool is_newer = reading.pose.starts_with("openxr_");
    *data = {.bActive = reading.active && !(is_newer && state.has_quirk("older_poses"))};
    if (!data->bActive) return worked;
    const HandState& hand = state.standing.hands[hand_in(name_for(device))];
    Tracked<Model> pose = reading.pose == "openxr_aim" || reading.pose == "tip"
                              ? relabel<Model>(hand.aim)
                              : relabel<Model>(hand.grip);
    // The older poses are near OpenXR's, but not the same.
    if (!is_newer) pose.position.z += 0.005F;
    pose.tracking = Tracking::tracked;
    data->pose = valve_pose(pose);
    return worked;
}

// From Valve's description of the skeleton: fingers run along +X on the left hand and -X on the
// right, with "up" flipped between them, and the wrist is a quarter turn from the metacarpals.
VRBoneTransform_t valve_bone(const Pose<Model, Model>& joint, Hand hand, bool is_wrist) {
    const auto [m] = valve_matrix(joint);
    const auto column = [&, &rows = m](int i) { return Vec3{rows[0][i], rows[1][i], rows[2][i]}; };
    const float side = hand == Hand::left ? 1 : -1;
    const Vec3 along = -column(2), back_of_hand = column(1), position = column(3);
    const Vec3 x = (is_wrist ? back_of_hand : along) * side;
    const Vec3 y = is_wrist ? cross(along, x) : back_of_hand * -side;
    const Quat turn = to_quaternion(Matrix<float, 3, 3>::from_rows(x, y, cross(x, y)));
    return {{{position.x, position.y, position.z, 1}}, {turn.w, turn.x, turn.y, turn.z}};
}

EVRInputError bone_data(VRActionHandle_t action, EVRSkeletalTransformSpace space,
                        EVRSkeletalMotionRange, VRBoneTransform_t* bones, std::uint32_t count) {
    if (count != 31) return EVRInputError_VRInputError_InvalidBoneCount;
    host().require(space == EVRSkeletalTransformSpace_VRSkeletalTransformSpace_Model,
                   "this runtime gives bones only in model space");
    const Hand hand = skeleton_hand(action);
    for (std::size_t i = 1; i < hand_joint_count; ++i) {
        bones[i] = valve_bone(
            host().standing.skeletons[hand]->joints[i] * inverse(host().controller(hand)), hand,
            i == 1);
    }
    return worked;
}

EVRInputError vibrate(VRActionHandle_t action, float start, float duration, float frequency,
                      float amplitude, VRInputValueHandle_t device) {
    const Hand hand = hand_in(name_for(device));
    host().require(start == 0 && frequency > 0, "drivers ignore a vibration that has no frequency");
    if (reading_for<int>(action, device, "vibration", sizeof(int)).active)
        host().model.log_haptic(hand, seconds(duration), frequency, amplitude);
    return worked;
}

}  // namespace

VR_IVRInput_FnTable input_table() {
    return {
        .SetActionManifestPath = set_manifest,
        .GetActionSetHandle = handle_for,
        .GetActionHandle = handle_for,
        .GetInputSourceHandle = handle_for,
        .UpdateActionState = update_actions,
        .GetDigitalActionData =
            [](VRActionHandle_t action, InputDigitalActionData_t* data, std::uint32_t size,
               VRInputValueHandle_t device) {
                const ActionReading reading =
                    reading_for<InputDigitalActionData_t>(action, device, "boolean", size);
                *data = {.bActive = reading.active, .bState = reading.value.x != 0};
                return worked;
            },
        .GetAnalogActionData =
            [](VRActionHandle_t action, InputAnalogActionData_t* data, std::uint32_t size,
               VRInputValueHandle_t device) {
                const ActionReading reading =
                    reading_for<InputAnalogActionData_t>(action, device, "vector", size);
                *data = {.bActive = reading.active, .x = reading.value.x, .y = reading.value.y};
                return worked;
            },
        .GetPoseActionDataForNextFrame = pose_data,
        .GetSkeletalActionData =
            [](VRActionHandle_t action, InputSkeletalActionData_t* data, std::uint32_t size) {
                *data = {
                    reading_for<InputSkeletalActionData_t>(action, 0, "skeleton", size).active &&
                    host().standing.skeletons[skeleton_hand(action)]};
                return worked;
            },
        .GetSkeletalBoneData = bone_data,
        .TriggerHapticVibrationAction = vibrate,
    };
}

}  // namespace vergence::test::steam

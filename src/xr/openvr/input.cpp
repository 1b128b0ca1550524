#include "xr/openvr/input.hpp"

#include <vergence/xr/manifest.hpp>

#include "core/fail.hpp"
#include "core/paths.hpp"
#include "xr/default_actions.hpp"
#include "xr/openvr/skeleton.hpp"
#include "xr/raw_inputs.hpp"
#include "xr/steamvr/names.hpp"

namespace vergence::openvr {
namespace {

// An action that the user has not bound may fail to be read, and is then inactive.
bool has_worked(EVRInputError error) {
    if (error == EVRInputError_VRInputError_IPCError) {
        fail(ErrorCode::no_runtime, "the OpenVR runtime was lost ({})", error_name(error));
    }
    return error == EVRInputError_VRInputError_None;
}

void require(EVRInputError error, std::string_view what) {
    if (has_worked(error)) return;
    fail(ErrorCode::runtime_failure, "OpenVR refuses {} ({})", what, error_name(error));
}

template <class Find>
std::uint64_t handle_of(Find find, const std::string& path) {
    std::uint64_t handle = 0;
    require(find(c_text(path), &handle), path);
    return handle;
}

}  // namespace

Input::Input(const Api& api, const RuntimeOptions& options)
    : api_(api), declared_(options.actions) {
    for (const std::string& problem : write_steamvr_manifest(declared_, folder_.path()))
        options.log.warning(problem);
    const std::string manifest = to_utf8(to_path(folder_.path()) / steamvr::manifest_file);
    require(api.input->SetActionManifestPath(c_text(manifest)), "the action manifest");

    const auto add_set = [&](std::string_view name, std::uint32_t priority) {
        sets_.push_back(
            {.ulActionSet = handle_of(api.input->GetActionSetHandle, steamvr::set_path(name)),
             .nPriority = static_cast<std::int32_t>(priority)});
    };
    for (const ActionSetDescription& set : declared_.sets()) add_set(set.name, set.priority);
    add_set(own_set_name, 0);
    for (std::uint32_t i = 0; i < declared_.all().size(); ++i) {
        Handles& handles = actions_.emplace_back();
        handles.action = handle_of(api.input->GetActionHandle, steamvr::action_path(declared_, i));
        if (declared_.all()[i].type != ActionType::pose) continue;
        handles.older_pose = handle_of(api.input->GetActionHandle, steamvr::older_pose_path(i));
    }
    for (const Hand hand : both_hands) {
        sources_[hand] = handle_of(api.input->GetInputSourceHandle, user_path(hand));
        skeletons_[hand] = handle_of(api.input->GetActionHandle, steamvr::skeleton_path(hand));
    }
}

void Input::sync(const std::vector<bool>& active_sets) {
    active_.clear();
    for (std::size_t i = 0; i < sets_.size(); ++i) {
        if (i == active_sets.size() || active_sets[i]) active_.push_back(sets_[i]);
    }
    require(api_.input->UpdateActionState(active_.data(), sizeof(VRActiveActionSet_t),
                                          static_cast<std::uint32_t>(active_.size())),
            "to update the actions");
}

void Input::read(const std::vector<bool>& active_sets, const Devices& devices, const Origin& origin,
                 Frame& reading) const {
    for (const Hand hand : both_hands) {
        // A controller that has gone can still report a valid pose.
        if (!devices.controllers[hand].is_connected()) continue;
        reading.profiles[hand] = devices.controllers[hand].profile;
        reading.hands[hand] = {origin.in_stage<Grip>(read_pose(actions::grip, hand)),
                               origin.in_stage<Aim>(read_pose(actions::aim, hand))};
        for (ActionPose& pose : reading.poses)
            pose.hands[hand] = origin.in_stage<Model>(read_pose(pose.action, hand));
        reading.skeletons[hand] = read_skeleton(hand, origin);
    }
    for (std::size_t i = 0; i < actions_.size(); ++i) {
        const DeclaredAction& declared = declared_.all()[i];
        if (!active_sets[declared.set.index] || !has_state(declared.type)) continue;
        ActionStates& states = reading.actions[i];
        for (const Hand hand : both_hands) {
            if (!devices.controllers[hand].is_connected()) continue;
            states.hands[hand] = read_state(actions_[i].action, read_as(declared), sources_[hand]);
        }
        // The user may have bound it to a device that is in neither hand.
        if (!states.hands.left.active && !states.hands.right.active) {
            states.any =
                read_state(actions_[i].action, read_as(declared), k_ulInvalidInputValueHandle);
        }
    }
}

ActionState<Vec2> Input::read_state(VRActionHandle_t action, ActionType type,
                                    VRInputValueHandle_t device) const {
    if (type == ActionType::button) {
        InputDigitalActionData_t data{};
        if (!has_worked(api_.input->GetDigitalActionData(action, &data, sizeof data, device)))
            return {};
        return {.value = {data.bState ? 1.0F : 0.0F, 0}, .active = data.bActive};
    }
    InputAnalogActionData_t data{};
    if (!has_worked(api_.input->GetAnalogActionData(action, &data, sizeof data, device))) return {};
    return {.value = {data.x, type == ActionType::axis2d ? data.y : 0}, .active = data.bActive};
}

Tracked<Model> Input::read_pose(VRActionHandle_t action, VRInputValueHandle_t device) const {
    InputPoseActionData_t data{};
    const bool has_data = has_worked(
        api_.input->GetPoseActionDataForNextFrame(action, standing, &data, sizeof data, device));
    return has_data && data.bActive ? to_tracked(data.pose) : Tracked<Model>{};
}

Tracked<Model> Input::read_pose(PoseAction action, Hand hand) const {
    const Tracked<Model> exact = read_pose(actions_[action.index].action, sources_[hand]);
    return exact.is_valid() ? exact : read_pose(actions_[action.index].older_pose, sources_[hand]);
}

std::optional<HandSkeleton> Input::read_skeleton(Hand hand, const Origin& origin) const {
    InputSkeletalActionData_t data{};
    if (!has_worked(api_.input->GetSkeletalActionData(skeletons_[hand], &data, sizeof data)) ||
        !data.bActive)
        return std::nullopt;
    const Tracked<Model> root = read_pose(skeletons_[hand], k_ulInvalidInputValueHandle);
    Bones bones{};
    if (!root.is_valid() ||
        !has_worked(api_.input->GetSkeletalBoneData(
            skeletons_[hand], EVRSkeletalTransformSpace_VRSkeletalTransformSpace_Model,
            EVRSkeletalMotionRange_VRSkeletalMotionRange_WithoutController, bones.data(),
            std::tuple_size_v<Bones>))) {
        return std::nullopt;
    }
    return to_skeleton(hand, bones, origin.in_stage<Model>(root));
}

void Input::pulse(Hand hand, const Vibration& vibration) const {
    // Drivers are told to ignore a frequency of zero.
    constexpr float usual_frequency = 160;
    has_worked(api_.input->TriggerHapticVibrationAction(
        actions_[vibration.action.index].action, 0, static_cast<float>(vibration.duration.count()),
        vibration.frequency > 0 ? vibration.frequency : usual_frequency, vibration.amplitude,
        sources_[hand]));
}

}  // namespace vergence::openvr

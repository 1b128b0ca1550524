// The extensions that describe the hardware: masks, hand joints, controller models, refresh rate.
#include "simulator/controller_model.hpp"
#include "simulator/openxr_runtime/functions.hpp"
#include "simulator/openxr_runtime/spaces.hpp"

namespace vergence::openxr_runtime {
namespace {

std::vector<Vec2> mask_corners(const VisibilityMasks& masks, std::uint32_t view,
                               XrVisibilityMaskTypeKHR type) {
    if (type == XR_VISIBILITY_MASK_TYPE_LINE_LOOP_KHR) return masks.outlines[view];
    if (type == XR_VISIBILITY_MASK_TYPE_VISIBLE_TRIANGLE_MESH_KHR) return masks.visible[view];
    require(type == XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR, XR_ERROR_VALIDATION_FAILURE,
            "that is not a type of mask");
    HiddenArea corners = masks.hidden[view];
    for (std::size_t i = 0; i + 2 < corners.size(); i += 3) {
        const Vec2 a = corners[i + 1] - corners[i], b = corners[i + 2] - corners[i];
        if (a.x * b.y < a.y * b.x) std::swap(corners[i + 1], corners[i + 2]);
    }
    return corners;
}

XrResult get_visibility_mask(Host& host, XrSession handle, XrViewConfigurationType configuration,
                             std::uint32_t view, XrVisibilityMaskTypeKHR type,
                             XrVisibilityMaskKHR* mask) {
    host.session(handle);
    require(view < host.view_count(configuration), XR_ERROR_VALIDATION_FAILURE,
            "there is no such view");
    const std::vector<Vec2> corners = mask_corners(host.masks, view, type);
    const auto size = static_cast<std::uint32_t>(corners.size());
    checked(mask).vertexCountOutput = size;
    mask->indexCountOutput = size;
    if (mask->vertexCapacityInput == 0 || mask->indexCapacityInput == 0) return XR_SUCCESS;
    // The vertices are listed backwards, so that ignoring the indices shows.
    give(size, mask->vertexCapacityInput, &mask->vertexCountOutput, mask->vertices,
         [&](XrVector2f& vertex, std::size_t i) {
             vertex = {corners[size - 1 - i].x, corners[size - 1 - i].y};
         });
    return give(size, mask->indexCapacityInput, &mask->indexCountOutput, mask->indices,
                [&](std::uint32_t& index, std::size_t i) {
                    index = static_cast<std::uint32_t>(size - 1 - i);
                });
}

XrResult create_hand_tracker(Host& host, XrSession handle, const XrHandTrackerCreateInfoEXT* info,
                             XrHandTrackerEXT* tracker) {
    const XrHandEXT hand = checked(info).hand;
    require((hand == XR_HAND_LEFT_EXT || hand == XR_HAND_RIGHT_EXT) &&
                info->handJointSet == XR_HAND_JOINT_SET_DEFAULT_EXT,
            XR_ERROR_VALIDATION_FAILURE,
            "ask for the default joints of the left or the right hand");
    checked(tracker) = host.session(handle).hand_trackers.add(
        host.new_id(), hand == XR_HAND_LEFT_EXT ? Hand::left : Hand::right);
    return XR_SUCCESS;
}

XrResult destroy_hand_tracker(Host& host, XrHandTrackerEXT tracker) {
    host.session_even_if_lost().hand_trackers.remove(tracker);
    return XR_SUCCESS;
}

XrResult locate_hand_joints(Host& host, XrHandTrackerEXT tracker,
                            const XrHandJointsLocateInfoEXT* info,
                            XrHandJointLocationsEXT* result) {
    const Hand hand = host.session().hand_trackers.at(tracker);
    require(checked(result).jointCount == hand_joint_count, XR_ERROR_VALIDATION_FAILURE,
            "jointCount must be XR_HAND_JOINT_COUNT_EXT");
    const auto& skeleton = host.moment_at(checked(info).time).room.skeletons[hand];
    const Tracked<Model> base = locate_in_room(host, info->baseSpace, info->time);
    result->isActive = skeleton && host.session().state == XR_SESSION_STATE_FOCUSED;
    auto* velocities = find_in_chain<XrHandJointVelocitiesEXT>(result->next);
    for (std::size_t i = 0; i < hand_joint_count; ++i) {
        XrHandJointLocationEXT& joint = (&checked(result->jointLocations))[i] = {};
        if (velocities != nullptr && i < velocities->jointCount) {
            (&checked(velocities->jointVelocities))[i] = {};
        }
        if (result->isActive == XR_FALSE || !base.is_valid()) continue;
        const JointState& state = skeleton->joints[i];
        joint = {fully_tracked, to_openxr<XrPosef>(state * inverse(base)), state.radius};
    }
    return XR_SUCCESS;
}

XrResult get_model_key(Host& host, XrSession handle, XrPath user,
                       XrControllerModelKeyStateMSFT* state) {
    host.session(handle);
    const auto hand = InputPath{.user = host.instance().text_of(user)}.hand();
    require(hand.has_value(), XR_ERROR_PATH_UNSUPPORTED, "only hands have controller models");
    checked(state).modelKey = host.model.offers_controller_models()
                                  ? simulated_controller(*hand).id
                                  : XR_NULL_CONTROLLER_MODEL_KEY_MSFT;
    return XR_SUCCESS;
}

ControllerModel posed_model(Host& host, XrSession handle, XrControllerModelKeyMSFT key) {
    host.session(handle);
    for (const Hand hand : both_hands) {
        ControllerModel model = simulated_controller(hand);
        pose_controller_parts(model, hand, host.model.inputs());
        if (model.id == key) return model;
    }
    refuse(XR_ERROR_CONTROLLER_MODEL_KEY_INVALID_MSFT, "no controller has the key {}", key);
}

XrResult load_model(Host& host, XrSession handle, XrControllerModelKeyMSFT key,
                    std::uint32_t capacity, std::uint32_t* count, std::uint8_t* buffer) {
    return give_list(posed_model(host, handle, key).glb, capacity, count, buffer);
}

XrResult get_model_properties(Host& host, XrSession handle, XrControllerModelKeyMSFT key,
                              XrControllerModelPropertiesMSFT* properties) {
    const std::vector<ControllerPart> parts = posed_model(host, handle, key).parts;
    auto& list = checked(properties);
    return give(parts.size(), list.nodeCapacityInput, &list.nodeCountOutput, list.nodeProperties,
                [&](auto& node, std::size_t i) {
                    copy_text(parts[i].node, node.nodeName, sizeof node.nodeName);
                    copy_text(parts[i].parent, node.parentNodeName, sizeof node.parentNodeName);
                });
}

XrResult get_model_state(Host& host, XrSession handle, XrControllerModelKeyMSFT key,
                         XrControllerModelStateMSFT* state) {
    const std::vector<ControllerPart> parts = posed_model(host, handle, key).parts;
    auto& list = checked(state);
    return give(
        parts.size(), list.nodeCapacityInput, &list.nodeCountOutput, list.nodeStates,
        [&](auto& node, std::size_t i) { node.nodePose = to_openxr<XrPosef>(parts[i].pose); });
}

float refresh_rate(Host& host, XrSession handle) {
    host.session(handle);
    return static_cast<float>(host.model.headset().refresh_hz);
}

XrResult enumerate_refresh_rates(Host& host, XrSession handle, std::uint32_t capacity,
                                 std::uint32_t* count, float* items) {
    return give_list(std::array{refresh_rate(host, handle)}, capacity, count, items);
}

XrResult get_refresh_rate(Host& host, XrSession handle, float* rate) {
    checked(rate) = refresh_rate(host, handle);
    return XR_SUCCESS;
}

XrResult request_refresh_rate(Host& host, XrSession handle, float rate) {
    require(rate == refresh_rate(host, handle) || rate == 0,
            XR_ERROR_DISPLAY_REFRESH_RATE_UNSUPPORTED_FB, "ask for a rate that is on offer, or 0");
    return XR_SUCCESS;
}

}  // namespace

Functions device_functions() {
    const char* hands = XR_EXT_HAND_TRACKING_EXTENSION_NAME;
    const char* models = XR_MSFT_CONTROLLER_MODEL_EXTENSION_NAME;
    const char* rates = XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME;
    return {{VERGENCE_FUNCTION(xrGetVisibilityMaskKHR, get_visibility_mask),
             XR_KHR_VISIBILITY_MASK_EXTENSION_NAME},
            {VERGENCE_FUNCTION(xrCreateHandTrackerEXT, create_hand_tracker), hands},
            {VERGENCE_FUNCTION(xrDestroyHandTrackerEXT, destroy_hand_tracker), hands},
            {VERGENCE_FUNCTION(xrLocateHandJointsEXT, locate_hand_joints), hands},
            {VERGENCE_FUNCTION(xrGetControllerModelKeyMSFT, get_model_key), models},
            {VERGENCE_FUNCTION(xrLoadControllerModelMSFT, load_model), models},
            {VERGENCE_FUNCTION(xrGetControllerModelPropertiesMSFT, get_model_properties), models},
            {VERGENCE_FUNCTION(xrGetControllerModelStateMSFT, get_model_state), models},
            {VERGENCE_FUNCTION(xrEnumerateDisplayRefreshRatesFB, enumerate_refresh_rates), rates},
            {VERGENCE_FUNCTION(xrGetDisplayRefreshRateFB, get_refresh_rate), rates},
            {VERGENCE_FUNCTION(xrRequestDisplayRefreshRateFB, request_refresh_rate), rates}};
}

}  // namespace vergence::openxr_runtime

// XR_EXT_render_model and XR_EXT_interaction_render_model: the controllers, as two models.
#include "simulator/controller_model.hpp"
#include "simulator/openxr_runtime/functions.hpp"

namespace vergence::openxr_runtime {
namespace {

// These are newer than the headers' list of structs, so the type is given here.
template <class Struct>
Struct& checked_as(Struct* pointer, XrStructureType type) {
    require(checked(pointer).type == type, XR_ERROR_VALIDATION_FAILURE,
            "a struct has the wrong type, which is also needed for output");
    return *pointer;
}

Hand hand_with_model(std::uint64_t id, XrResult otherwise) {
    for (const Hand hand : both_hands) {
        if (simulated_controller(hand).id == id) return hand;
    }
    refuse(otherwise, "no controller has that model");
}

XrResult enumerate_model_ids(Host& host, XrSession handle,
                             const XrInteractionRenderModelIdsEnumerateInfoEXT* /*info*/,
                             std::uint32_t capacity, std::uint32_t* count,
                             XrRenderModelIdEXT* items) {
    const std::size_t size = host.session(handle).lists_render_models ? 2 : 0;
    return give(size, capacity, count, items,
                [](auto& id, std::size_t i) { id = simulated_controller(both_hands[i]).id; });
}

XrResult create_render_model(Host& host, XrSession handle, const XrRenderModelCreateInfoEXT* info,
                             XrRenderModelEXT* model) {
    const XrRenderModelIdEXT id =
        checked_as(info, XR_TYPE_RENDER_MODEL_CREATE_INFO_EXT).renderModelId;
    checked(model) = host.session(handle).render_models.add(
        host.new_id(), hand_with_model(id, XR_ERROR_RENDER_MODEL_ID_INVALID_EXT));
    return XR_SUCCESS;
}

XrResult destroy_render_model(Host& host, XrRenderModelEXT model) {
    host.session_even_if_lost().render_models.remove(model);
    return XR_SUCCESS;
}

XrResult describe_render_model(Host& host, XrRenderModelEXT handle,
                               const XrRenderModelPropertiesGetInfoEXT* /*info*/,
                               XrRenderModelPropertiesEXT* properties) {
    const ControllerModel model = simulated_controller(host.session().render_models.at(handle));
    checked_as(properties, XR_TYPE_RENDER_MODEL_PROPERTIES_EXT).cacheId = {
        {static_cast<std::uint8_t>(model.id)}};
    properties->animatableNodeCount = static_cast<std::uint32_t>(model.parts.size());
    return XR_SUCCESS;
}

XrResult create_model_space(Host& host, XrSession handle,
                            const XrRenderModelSpaceCreateInfoEXT* info, XrSpace* space) {
    Session& session = host.session(handle);
    const Hand hand = session.render_models.at(
        checked_as(info, XR_TYPE_RENDER_MODEL_SPACE_CREATE_INFO_EXT).renderModel);
    checked(space) = session.spaces.add(host.new_id(), {.held_in = hand});
    return XR_SUCCESS;
}

XrResult get_model_holder(Host& host, XrRenderModelEXT model,
                          const XrInteractionRenderModelTopLevelUserPathGetInfoEXT* info,
                          XrPath* path) {
    const XrPath holder = host.instance().path(user_path(host.session().render_models.at(model)));
    checked_as(info, XR_TYPE_INTERACTION_RENDER_MODEL_TOP_LEVEL_USER_PATH_GET_INFO_EXT);
    const std::span wanted(info->topLevelUserPaths, info->topLevelUserPathCount);
    checked(path) = std::ranges::count(wanted, holder) != 0 ? holder : XR_NULL_PATH;
    return XR_SUCCESS;
}

XrResult enumerate_model_hands(Host& host, XrRenderModelEXT model,
                               const XrInteractionRenderModelSubactionPathInfoEXT* /*info*/,
                               std::uint32_t capacity, std::uint32_t* count, XrPath* items) {
    const XrPath holder = host.instance().path(user_path(host.session().render_models.at(model)));
    return give_list(std::array{holder}, capacity, count, items);
}

XrResult pose_render_model(Host& host, XrRenderModelEXT handle,
                           const XrRenderModelStateGetInfoEXT* info, XrRenderModelStateEXT* state) {
    host.moment_at(checked_as(info, XR_TYPE_RENDER_MODEL_STATE_GET_INFO_EXT).displayTime);
    const Hand hand = host.session().render_models.at(handle);
    ControllerModel model = simulated_controller(hand);
    pose_controller_parts(model, hand, host.model.inputs());
    require(checked_as(state, XR_TYPE_RENDER_MODEL_STATE_EXT).nodeStateCount == model.parts.size(),
            XR_ERROR_VALIDATION_FAILURE, "nodeStateCount must be the model's animatableNodeCount");
    XrRenderModelNodeStateEXT* node = &checked(state->nodeStates);
    for (const ControllerPart& part : model.parts) {
        *node++ = {to_openxr<XrPosef>(part.pose), part.visible};
    }
    return XR_SUCCESS;
}

XrResult create_model_asset(Host& host, XrSession handle,
                            const XrRenderModelAssetCreateInfoEXT* info,
                            XrRenderModelAssetEXT* asset) {
    const XrUuidEXT& id = checked_as(info, XR_TYPE_RENDER_MODEL_ASSET_CREATE_INFO_EXT).cacheId;
    checked(asset) = host.session(handle).model_assets.add(
        host.new_id(), hand_with_model(id.data[0], XR_ERROR_RENDER_MODEL_ASSET_UNAVAILABLE_EXT));
    return XR_SUCCESS;
}

XrResult destroy_model_asset(Host& host, XrRenderModelAssetEXT asset) {
    host.session_even_if_lost().model_assets.remove(asset);
    return XR_SUCCESS;
}

XrResult get_asset_data(Host& host, XrRenderModelAssetEXT asset,
                        const XrRenderModelAssetDataGetInfoEXT* /*info*/,
                        XrRenderModelAssetDataEXT* data) {
    auto& list = checked_as(data, XR_TYPE_RENDER_MODEL_ASSET_DATA_EXT);
    return give_list(simulated_controller(host.session().model_assets.at(asset)).glb,
                     list.bufferCapacityInput, &list.bufferCountOutput, list.buffer);
}

XrResult get_asset_nodes(Host& host, XrRenderModelAssetEXT asset,
                         const XrRenderModelAssetPropertiesGetInfoEXT* /*info*/,
                         XrRenderModelAssetPropertiesEXT* properties) {
    const auto parts = simulated_controller(host.session().model_assets.at(asset)).parts;
    checked_as(properties, XR_TYPE_RENDER_MODEL_ASSET_PROPERTIES_EXT);
    require(properties->nodePropertyCount == parts.size(), XR_ERROR_VALIDATION_FAILURE,
            "nodePropertyCount must be the model's animatableNodeCount");
    XrRenderModelAssetNodePropertiesEXT* node = &checked(properties->nodeProperties);
    for (const ControllerPart& part : parts) {
        copy_text(part.node, node++->uniqueName, sizeof node->uniqueName);
    }
    return XR_SUCCESS;
}

}  // namespace

Functions render_model_functions() {
    const char* models = XR_EXT_RENDER_MODEL_EXTENSION_NAME;
    const char* held = XR_EXT_INTERACTION_RENDER_MODEL_EXTENSION_NAME;
    return {
        {VERGENCE_FUNCTION(xrCreateRenderModelEXT, create_render_model), models},
        {VERGENCE_FUNCTION(xrDestroyRenderModelEXT, destroy_render_model), models},
        {VERGENCE_FUNCTION(xrGetRenderModelPropertiesEXT, describe_render_model), models},
        {VERGENCE_FUNCTION(xrCreateRenderModelSpaceEXT, create_model_space), models},
        {VERGENCE_FUNCTION(xrGetRenderModelStateEXT, pose_render_model), models},
        {VERGENCE_FUNCTION(xrCreateRenderModelAssetEXT, create_model_asset), models},
        {VERGENCE_FUNCTION(xrDestroyRenderModelAssetEXT, destroy_model_asset), models},
        {VERGENCE_FUNCTION(xrGetRenderModelAssetDataEXT, get_asset_data), models},
        {VERGENCE_FUNCTION(xrGetRenderModelAssetPropertiesEXT, get_asset_nodes), models},
        {VERGENCE_FUNCTION(xrEnumerateInteractionRenderModelIdsEXT, enumerate_model_ids), held},
        {VERGENCE_FUNCTION(xrGetRenderModelPoseTopLevelUserPathEXT, get_model_holder), held},
        {VERGENCE_FUNCTION(xrEnumerateRenderModelSubactionPathsEXT, enumerate_model_hands), held}};
}

}  // namespace vergence::openxr_runtime

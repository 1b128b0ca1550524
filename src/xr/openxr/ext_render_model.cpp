// With XR_EXT_interaction_render_model, which says which models are controllers.
#include <utility>

#include "xr/model_loader.hpp"
#include "xr/openxr/extension.hpp"

namespace vergence::openxr {
namespace {

ControllerModel load_render_model(const Context& context,
                                  const XrRenderModelPropertiesEXT& properties) {
    constexpr const char* doing = "loading a controller's model";
    const Instance& instance = context.instance;
    const auto asset =
        create(doing, VERGENCE_XR_FUNCTION(instance, xrCreateRenderModelAssetEXT),
               VERGENCE_XR_FUNCTION(instance, xrDestroyRenderModelAssetEXT), context.session,
               XrRenderModelAssetCreateInfoEXT{.type = XR_TYPE_RENDER_MODEL_ASSET_CREATE_INFO_EXT,
                                               .cacheId = properties.cacheId});
    const auto bytes =
        enumerate(doing, std::uint8_t{},
                  [&](std::uint32_t capacity, std::uint32_t* count, std::uint8_t* buffer) {
                      const XrRenderModelAssetDataGetInfoEXT info{
                          XR_TYPE_RENDER_MODEL_ASSET_DATA_GET_INFO_EXT};
                      XrRenderModelAssetDataEXT data{.type = XR_TYPE_RENDER_MODEL_ASSET_DATA_EXT,
                                                     .bufferCapacityInput = capacity,
                                                     .buffer = buffer};
                      const XrResult result = VERGENCE_XR_FUNCTION(
                          instance, xrGetRenderModelAssetDataEXT)(asset.get(), &info, &data);
                      *count = data.bufferCountOutput;
                      return result;
                  });
    ControllerModel model{.glb = {bytes.begin(), bytes.end()}};
    if (properties.animatableNodeCount == 0) return model;

    std::vector<XrRenderModelAssetNodePropertiesEXT> nodes(properties.animatableNodeCount);
    const XrRenderModelAssetPropertiesGetInfoEXT info{
        XR_TYPE_RENDER_MODEL_ASSET_PROPERTIES_GET_INFO_EXT};
    XrRenderModelAssetPropertiesEXT names{.type = XR_TYPE_RENDER_MODEL_ASSET_PROPERTIES_EXT,
                                          .nodePropertyCount = count_of(nodes),
                                          .nodeProperties = nodes.data()};
    check(VERGENCE_XR_FUNCTION(instance, xrGetRenderModelAssetPropertiesEXT)(asset.get(), &info,
                                                                             &names),
          doing);
    for (const auto& node : nodes) model.parts.push_back({node.uniqueName});
    return model;
}

class RenderModels final : public Extension {
public:
    explicit RenderModels(const Context& context) : context_(context) {}

    void on_event(const XrEventDataBuffer& event, Frame& /*reading*/) override {
        if (event.type == XR_TYPE_EVENT_DATA_INTERACTION_RENDER_MODELS_CHANGED_EXT)
            is_stale_ = true;
    }

    const ControllerModel* controller_model(Hand hand, XrTime time) override {
        if (std::exchange(is_stale_, false)) list_devices();
        const XrPath wanted = context_.input.path_of(hand);
        const XrInteractionRenderModelTopLevelUserPathGetInfoEXT info{
            .type = XR_TYPE_INTERACTION_RENDER_MODEL_TOP_LEVEL_USER_PATH_GET_INFO_EXT,
            .topLevelUserPathCount = 1,
            .topLevelUserPaths = &wanted};
        for (auto& [id, device] : devices_) {
            XrPath holder = XR_NULL_PATH;
            check(get_holder_(device.handle.get(), &info, &holder), "finding a controller's model");
            if (holder == wanted) return posed(device, hand, time);
        }
        return nullptr;
    }

private:
    struct Device {
        Owned<XrRenderModelEXT> handle;
        Owned<XrSpace> space;
        ModelLoader loader;
    };

    void list_devices() {
        constexpr const char* doing = "listing the controllers' models";
        const Instance& instance = context_.instance;
        const XrInteractionRenderModelIdsEnumerateInfoEXT all{
            XR_TYPE_INTERACTION_RENDER_MODEL_IDS_ENUMERATE_INFO_EXT};
        const auto ids =
            enumerate(doing, XrRenderModelIdEXT{},
                      VERGENCE_XR_FUNCTION(instance, xrEnumerateInteractionRenderModelIdsEXT),
                      context_.session, &all);
        std::erase_if(devices_, [&](const auto& device) { return !lists(ids, device.first); });
        for (const XrRenderModelIdEXT id : ids) {
            if (devices_.contains(id)) continue;
            auto handle =
                create(doing, VERGENCE_XR_FUNCTION(instance, xrCreateRenderModelEXT),
                       VERGENCE_XR_FUNCTION(instance, xrDestroyRenderModelEXT), context_.session,
                       XrRenderModelCreateInfoEXT{.type = XR_TYPE_RENDER_MODEL_CREATE_INFO_EXT,
                                                  .renderModelId = id});
            auto space = create(
                doing, VERGENCE_XR_FUNCTION(instance, xrCreateRenderModelSpaceEXT), xrDestroySpace,
                context_.session,
                XrRenderModelSpaceCreateInfoEXT{.type = XR_TYPE_RENDER_MODEL_SPACE_CREATE_INFO_EXT,
                                                .renderModel = handle.get()});
            const XrRenderModelPropertiesGetInfoEXT info{
                XR_TYPE_RENDER_MODEL_PROPERTIES_GET_INFO_EXT};
            XrRenderModelPropertiesEXT properties{XR_TYPE_RENDER_MODEL_PROPERTIES_EXT};
            check(VERGENCE_XR_FUNCTION(instance, xrGetRenderModelPropertiesEXT)(handle.get(), &info,
                                                                                &properties),
                  doing);
            devices_.emplace(
                id, Device{std::move(handle), std::move(space), ModelLoader([this, properties] {
                               return load_render_model(context_, properties);
                           })});
        }
    }

    const ControllerModel* posed(Device& device, Hand hand, XrTime time) {
        ControllerModel* model = device.loader.get(context_.log);
        const auto in_grip = locate_in(device.space.get(), context_.input.grip_space(hand), time);
        if (model == nullptr || in_grip.tracking != Tracking::tracked) return nullptr;
        model->model_to_grip = {relabel<Grip>(in_grip.position), in_grip.rotation};
        if (model->parts.empty()) return model;

        nodes_.resize(model->parts.size());
        const XrRenderModelStateGetInfoEXT info{.type = XR_TYPE_RENDER_MODEL_STATE_GET_INFO_EXT,
                                                .displayTime = time};
        XrRenderModelStateEXT state{.type = XR_TYPE_RENDER_MODEL_STATE_EXT,
                                    .nodeStateCount = count_of(nodes_),
                                    .nodeStates = nodes_.data()};
        check(get_state_(device.handle.get(), &info, &state), "posing a controller's model");
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            model->parts[i].pose = from_openxr<Pose<Model, Parent>>(nodes_[i].nodePose);
            model->parts[i].visible = nodes_[i].isVisible != XR_FALSE;
        }
        return model;
    }

    Context context_;
    PFN_xrGetRenderModelPoseTopLevelUserPathEXT get_holder_ =
        VERGENCE_XR_FUNCTION(context_.instance, xrGetRenderModelPoseTopLevelUserPathEXT);
    PFN_xrGetRenderModelStateEXT get_state_ =
        VERGENCE_XR_FUNCTION(context_.instance, xrGetRenderModelStateEXT);
    bool is_stale_ = true;
    std::vector<XrRenderModelNodeStateEXT> nodes_;
    std::map<XrRenderModelIdEXT, Device> devices_;
};

}  // namespace

std::unique_ptr<Extension> ext_render_model(const Context& context) {
    if (!context.instance.has(XR_EXT_INTERACTION_RENDER_MODEL_EXTENSION_NAME)) return nullptr;
    context.info.capabilities.controller_models = true;
    return std::make_unique<RenderModels>(context);
}

}  // namespace vergence::openxr

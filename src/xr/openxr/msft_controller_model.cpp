#include "xr/model_loader.hpp"
#include "xr/openxr/extension.hpp"

namespace vergence::openxr {
namespace {

ControllerModel load_msft_model(const Context& context, XrControllerModelKeyMSFT key) {
    const auto bytes = enumerate("loading a controller's model", std::uint8_t{},
                                 VERGENCE_XR_FUNCTION(context.instance, xrLoadControllerModelMSFT),
                                 context.session, key);
    const auto list_nodes = [&](std::uint32_t capacity, std::uint32_t* count,
                                XrControllerModelNodePropertiesMSFT* nodes) {
        XrControllerModelPropertiesMSFT properties{.type = XR_TYPE_CONTROLLER_MODEL_PROPERTIES_MSFT,
                                                   .nodeCapacityInput = capacity,
                                                   .nodeProperties = nodes};
        const XrResult result =
            VERGENCE_XR_FUNCTION(context.instance, xrGetControllerModelPropertiesMSFT)(
                context.session, key, &properties);
        *count = properties.nodeCountOutput;
        return result;
    };
    ControllerModel model{.glb = {bytes.begin(), bytes.end()}};
    for (const auto& node : enumerate(
             "listing a model's parts",
             XrControllerModelNodePropertiesMSFT{XR_TYPE_CONTROLLER_MODEL_NODE_PROPERTIES_MSFT},
             list_nodes)) {
        model.parts.push_back({node.nodeName, node.parentNodeName});
    }
    return model;
}

class MsftModels final : public Extension {
public:
    explicit MsftModels(const Context& context) : context_(context) {}

    const ControllerModel* controller_model(Hand hand, XrTime /*time*/) override {
        XrControllerModelKeyStateMSFT state{XR_TYPE_CONTROLLER_MODEL_KEY_STATE_MSFT};
        check(get_key_(context_.session, context_.input.path_of(hand), &state),
              "naming a controller's model");
        const XrControllerModelKeyMSFT key = state.modelKey;
        if (key == XR_NULL_CONTROLLER_MODEL_KEY_MSFT) return nullptr;
        const auto load = [this, key] { return load_msft_model(context_, key); };
        ControllerModel* model = models_.try_emplace(key, load).first->second.get(context_.log);
        if (model == nullptr || model->parts.empty()) return model;

        nodes_.assign(model->parts.size(), {XR_TYPE_CONTROLLER_MODEL_NODE_STATE_MSFT});
        XrControllerModelStateMSFT posed{.type = XR_TYPE_CONTROLLER_MODEL_STATE_MSFT,
                                         .nodeCapacityInput = count_of(nodes_),
                                         .nodeStates = nodes_.data()};
        check(get_state_(context_.session, key, &posed), "posing a controller's model");
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            model->parts[i].pose = from_openxr<Pose<Model, Parent>>(nodes_[i].nodePose);
        }
        return model;
    }

private:
    Context context_;
    PFN_xrGetControllerModelKeyMSFT get_key_ =
        VERGENCE_XR_FUNCTION(context_.instance, xrGetControllerModelKeyMSFT);
    PFN_xrGetControllerModelStateMSFT get_state_ =
        VERGENCE_XR_FUNCTION(context_.instance, xrGetControllerModelStateMSFT);
    std::vector<XrControllerModelNodeStateMSFT> nodes_;
    std::map<XrControllerModelKeyMSFT, ModelLoader> models_;
};

}  // namespace

std::unique_ptr<Extension> msft_controller_model(const Context& context) {
    // Where a runtime has both, the other extension is the one that is kept up.
    if (context.info.capabilities.controller_models ||
        !context.instance.has(XR_MSFT_CONTROLLER_MODEL_EXTENSION_NAME)) {
        return nullptr;
    }
    context.info.capabilities.controller_models = true;
    return std::make_unique<MsftModels>(context);
}

}  // namespace vergence::openxr

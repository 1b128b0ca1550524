#include "xr/openxr/extension.hpp"

namespace vergence::openxr {
namespace {

class VisibilityMask final : public Extension {
public:
    explicit VisibilityMask(const Context& context) : context_(context) {
        for (std::uint32_t view = 0; view < context.display.view_count; ++view) fetch(view);
    }

    void on_event(const XrEventDataBuffer& event, Frame& reading) override {
        if (event.type != XR_TYPE_EVENT_DATA_VISIBILITY_MASK_CHANGED_KHR) return;
        const auto& change = reinterpret_cast<const XrEventDataVisibilityMaskChangedKHR&>(event);
        if (change.viewConfigurationType != context_.display.configuration ||
            change.viewIndex >= context_.display.view_count) {
            return;
        }
        fetch(change.viewIndex);
        if (!reading.has(EventType::mask_changed))
            reading.events.push_back({EventType::mask_changed});
    }

private:
    void fetch(std::uint32_t view) {
        VisibilityMasks& masks = context_.info.masks;
        masks.hidden[view] = corners(view, XR_VISIBILITY_MASK_TYPE_HIDDEN_TRIANGLE_MESH_KHR);
        masks.visible[view] = corners(view, XR_VISIBILITY_MASK_TYPE_VISIBLE_TRIANGLE_MESH_KHR);
        masks.outlines[view] = corners(view, XR_VISIBILITY_MASK_TYPE_LINE_LOOP_KHR);
    }

    // The vertices lie on the plane one metre ahead, so they are tangents as they stand. A mask
    // that is faulty hides nothing.
    std::vector<Vec2> corners(std::uint32_t view, XrVisibilityMaskTypeKHR type) const {
        XrVisibilityMaskKHR mask{XR_TYPE_VISIBILITY_MASK_KHR};
        const auto get = [&] {
            return is_accepted(
                get_(context_.session, context_.display.configuration, view, type, &mask),
                "reading the visibility mask");
        };
        if (!get() || mask.vertexCountOutput == 0 || mask.indexCountOutput == 0) return {};
        std::vector<XrVector2f> vertices(mask.vertexCountOutput);
        std::vector<std::uint32_t> indices(mask.indexCountOutput);
        mask = {.type = mask.type,
                .vertexCapacityInput = count_of(vertices),
                .vertices = vertices.data(),
                .indexCapacityInput = count_of(indices),
                .indices = indices.data()};
        if (!get()) return {};

        indices.resize(mask.indexCountOutput);
        if (type != XR_VISIBILITY_MASK_TYPE_LINE_LOOP_KHR && indices.size() % 3 != 0) return {};
        std::vector<Vec2> result;
        for (const std::uint32_t index : indices) {
            if (index >= vertices.size()) return {};
            result.push_back({vertices[index].x, vertices[index].y});
            if (!is_finite(result.back())) return {};
        }
        return result;
    }

    Context context_;
    PFN_xrGetVisibilityMaskKHR get_ =
        VERGENCE_XR_FUNCTION(context_.instance, xrGetVisibilityMaskKHR);
};

}  // namespace

std::unique_ptr<Extension> khr_visibility_mask(const Context& context) {
    if (!context.instance.has(XR_KHR_VISIBILITY_MASK_EXTENSION_NAME)) return nullptr;
    context.info.capabilities.visibility_mask = true;
    return std::make_unique<VisibilityMask>(context);
}

}  // namespace vergence::openxr

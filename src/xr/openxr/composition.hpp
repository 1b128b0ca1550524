// The swapchains of a session, and the layers that are made of them.
#pragma once

#include "xr/openxr/spaces.hpp"
#include "xr/openxr/swapchain.hpp"

namespace vergence::openxr {

/// In khr_composition_layer_depth.cpp.
XrCompositionLayerDepthInfoKHR describe_depth(const XrSwapchainSubImage& image,
                                              const Submission& submission);
/// In khr_composition_layer_cylinder.cpp.
XrCompositionLayerCylinderKHR curve(const XrCompositionLayerQuad& flat, const Layer& layer);

class Composition {
public:
    Composition(const Instance& instance, XrSession session, Graphics& graphics,
                const Display& display, RuntimeInfo& info);
    Composition(const Composition&) = delete;
    Composition& operator=(const Composition&) = delete;
    ~Composition() { graphics_.finish_work(); }

    const ViewTargets& acquire(TargetShape shape);
    /// Releases the images. The layers stay valid until the next call.
    std::span<const XrCompositionLayerBaseHeader* const> compose(const Submission& submission,
                                                                 XrSpace space);

private:
    struct Panel {
        std::optional<Swapchain> swapchain;
        std::shared_ptr<const Image> shown;
        XrCompositionLayerQuad quad{};
        XrCompositionLayerCylinderKHR cylinder{};
    };

    void make_swapchains(const TargetShape& shape);
    void add_projection(const Submission& submission, XrSpace space);
    void add_panel(Panel& panel, const Layer& layer, XrSpace space);
    void add(const void* layer) {
        layers_.push_back(static_cast<const XrCompositionLayerBaseHeader*>(layer));
    }

    XrSession session_;
    Graphics& graphics_;
    const Display& display_;
    Formats formats_;
    bool has_cylinders_;
    std::vector<Swapchain> color_;
    std::vector<Swapchain> depth_;
    ViewTargets targets_;

    std::array<XrCompositionLayerProjectionView, max_views> views_{};
    std::array<XrCompositionLayerDepthInfoKHR, max_views> depths_{};
    XrCompositionLayerProjection projection_{};
    std::vector<Panel> panels_;  ///< By the place of the layer in the submission.
    std::vector<const XrCompositionLayerBaseHeader*> layers_;
};

}  // namespace vergence::openxr

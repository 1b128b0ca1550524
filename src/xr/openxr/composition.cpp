#include "xr/openxr/composition.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "xr/connection.hpp"

namespace vergence::openxr {
namespace {

constexpr XrSwapchainUsageFlags copying =
    XR_SWAPCHAIN_USAGE_TRANSFER_SRC_BIT | XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT;
constexpr XrSwapchainUsageFlags color_usage = XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT | copying;
constexpr XrSwapchainUsageFlags depth_usage =
    XR_SWAPCHAIN_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | copying;
constexpr XrCompositionLayerFlags straight_alpha =
    XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT |
    XR_COMPOSITION_LAYER_UNPREMULTIPLIED_ALPHA_BIT;

PixelSize largest_view(const Display& display, const TargetShape& shape) {
    const std::uint32_t across = shape.layout == TargetLayout::side_by_side ? shape.view_count : 1;
    return {std::min(display.largest_view.width, display.limits.maxSwapchainImageWidth / across),
            std::min(display.largest_view.height, display.limits.maxSwapchainImageHeight)};
}

}  // namespace

Composition::Composition(const Instance& instance, XrSession session, Graphics& graphics,
                         const Display& display, RuntimeInfo& info)
    : session_(session),
      graphics_(graphics),
      display_(display),
      formats_(graphics.choose_formats(
          enumerate("listing formats", std::int64_t{}, xrEnumerateSwapchainFormats, session))),
      has_cylinders_(instance.has(XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME)) {
    if (formats_.color == 0) {
        fail(ErrorCode::unsupported,
             "the OpenXR runtime offers no RGBA colour format of 8 or 16 bits");
    }
    if (!instance.has(XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME)) formats_.depth = 0;
    info.capabilities.depth = formats_.depth != 0;
    info.capabilities.quad_layers = formats_.layer != 0;
    info.capabilities.cylinder_layers = formats_.layer != 0 && has_cylinders_;
}

const ViewTargets& Composition::acquire(TargetShape shape) {
    const PixelSize largest = largest_view(display_, shape);
    shape.view_size = {std::min(shape.view_size.width, largest.width),
                       std::min(shape.view_size.height, largest.height)};
    if (shape != targets_.shape) make_swapchains(shape);
    targets_.color.clear();
    targets_.depth.clear();
    for (Swapchain& swapchain : color_) targets_.color.push_back(swapchain.acquire());
    for (Swapchain& swapchain : depth_) targets_.depth.push_back(swapchain.acquire());
    return targets_;
}

void Composition::make_swapchains(const TargetShape& shape) {
    if (!color_.empty()) graphics_.finish_work();
    targets_ = {};
    color_.clear();
    depth_.clear();
    for (std::uint32_t image = 0; image < shape.image_count(); ++image) {
        color_.emplace_back(session_, graphics_, formats_.color, color_usage, shape.image_size(),
                            shape.layer_count());
        if (formats_.depth == 0) continue;
        depth_.emplace_back(session_, graphics_, formats_.depth, depth_usage, shape.image_size(),
                            shape.layer_count());
    }
    targets_ = {.shape = shape,
                .color_format = formats_.color,
                .depth_format = formats_.depth,
                .generation = new_generation()};
}

std::span<const XrCompositionLayerBaseHeader* const> Composition::compose(
    const Submission& submission, XrSpace space) {
    for (Swapchain& swapchain : color_) swapchain.release();
    for (Swapchain& swapchain : depth_) swapchain.release();
    layers_.clear();
    add_projection(submission, space);
    if (formats_.layer == 0) return layers_;

    const std::size_t count = submission.layers.size();
    if (count >= display_.limits.maxLayerCount) {
        fail(ErrorCode::over_limit, "there are {} layers, and this runtime shows at most {}", count,
             display_.limits.maxLayerCount - 1);
    }
    panels_.resize(std::max(panels_.size(), count));
    std::ptrdiff_t under_views = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Layer& layer = submission.layers[i];
        // A layer that has only changed places keeps its swapchain, and what is in it.
        const auto place = panels_.begin() + static_cast<std::ptrdiff_t>(i);
        const auto known = std::ranges::find(place, panels_.end(), layer.image, &Panel::shown);
        if (known != panels_.end() && known != place) std::iter_swap(place, known);
        add_panel(*place, layer, space);
        if (!layer.behind) continue;
        std::rotate(layers_.begin() + under_views++, layers_.end() - 1, layers_.end());
        // Straight alpha lets a hole keep its colour, for the mirror and for screenshots.
        if (projection_.layerFlags == 0) projection_.layerFlags = straight_alpha;
    }
    return layers_;
}

void Composition::add_projection(const Submission& submission, XrSpace space) {
    const TargetShape& shape = targets_.shape;
    for (std::uint32_t i = 0; i < shape.view_count; ++i) {
        const auto part_of = [&](const std::vector<Swapchain>& swapchains) {
            return swapchains[shape.image_of(i)].part(shape.view_size, shape.left_of(i),
                                                      shape.layer_of(i));
        };
        const View& view = submission.views[i];
        if (!depth_.empty()) depths_[i] = describe_depth(part_of(depth_), submission);
        views_[i] = {.type = XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW,
                     .next = depth_.empty() ? nullptr : &depths_[i],
                     .pose = to_unit_pose(view.eye_to_head * submission.head),
                     .fov = to_openxr<XrFovf>(view.tangents),
                     .subImage = part_of(color_)};
    }
    const bool has_alpha = display_.blend_mode == XR_ENVIRONMENT_BLEND_MODE_ALPHA_BLEND;
    projection_ = {
        .type = XR_TYPE_COMPOSITION_LAYER_PROJECTION,
        .layerFlags = has_alpha ? XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT : 0,
        .space = space,
        .viewCount = shape.view_count,
        .views = views_.data()};
    add(&projection_);
}

void Composition::add_panel(Panel& panel, const Layer& layer, XrSpace space) {
    const PixelSize size{layer.image->width, layer.image->height};
    if (!panel.swapchain || panel.swapchain->size() != size) {
        const XrSystemGraphicsProperties& limits = display_.limits;
        if (size.width > limits.maxSwapchainImageWidth ||
            size.height > limits.maxSwapchainImageHeight) {
            fail(ErrorCode::over_limit,
                 "a layer has {} x {} pixels, and this runtime's limit is {} x {}", size.width,
                 size.height, limits.maxSwapchainImageWidth, limits.maxSwapchainImageHeight);
        }
        if (panel.swapchain) graphics_.finish_work();
        panel.shown.reset();
        panel.swapchain.emplace(session_, graphics_, formats_.layer, color_usage, size);
    }
    if (panel.shown != layer.image) {
        graphics_.upload(*layer.image, panel.swapchain->acquire(), formats_.layer);
        panel.swapchain->release();
        panel.shown = layer.image;
    }
    panel.quad = {.type = XR_TYPE_COMPOSITION_LAYER_QUAD,
                  .layerFlags = straight_alpha,
                  .space = space,
                  .eyeVisibility = XR_EYE_VISIBILITY_BOTH,
                  .subImage = panel.swapchain->part(size),
                  .pose = to_unit_pose(layer.pose),
                  .size = {layer.size.x, layer.size.y}};
    if (layer.radius == 0 || !has_cylinders_) return add(&panel.quad);
    panel.cylinder = curve(panel.quad, layer);
    add(&panel.cylinder);
}

}  // namespace vergence::openxr

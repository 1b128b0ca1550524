#include "simulator/openxr_runtime/layers.hpp"

#include <vergence/gpu/target_images.hpp>

#include "simulator/openxr_runtime/spaces.hpp"

namespace vergence::openxr_runtime {
namespace {

SubImage read_sub_image(Session& session, const XrSwapchainSubImage& part, bool is_color) {
    const SwapchainObject& swapchain = session.swapchains.at(part.swapchain);
    require(swapchain.released.has_value(), XR_ERROR_LAYER_INVALID,
            "a layer's swapchain has never had an image released");
    const gpu::Image& image = swapchain.images[*swapchain.released];
    const gpu::ImageDescription& whole = image.description();
    const auto [offset, extent] = part.imageRect;
    if (offset.x < 0 || offset.y < 0 || extent.width <= 0 || extent.height <= 0 ||
        std::int64_t{offset.x} + extent.width > whole.size.width ||
        std::int64_t{offset.y} + extent.height > whole.size.height) {
        refuse(XR_ERROR_SWAPCHAIN_RECT_INVALID,
               "a rectangle of {} x {} at {}, {} does not fit an image of {} x {}", extent.width,
               extent.height, offset.x, offset.y, whole.size.width, whole.size.height);
    }
    require(part.imageArrayIndex < whole.layers, XR_ERROR_VALIDATION_FAILURE,
            "a layer's array index is beyond its swapchain");
    require(is_color == (gpu::aspects_of(whole.format) == VK_IMAGE_ASPECT_COLOR_BIT),
            XR_ERROR_LAYER_INVALID, "a depth swapchain is given for colour, or the reverse");
    return {&image, part.imageRect, part.imageArrayIndex};
}

void read_depth_info(Session& session, const XrCompositionLayerDepthInfoKHR& depth,
                     Layers& layers) {
    require(depth.minDepth >= 0 && depth.minDepth < depth.maxDepth && depth.maxDepth <= 1,
            XR_ERROR_VALIDATION_FAILURE,
            "minDepth must be below maxDepth, from 0 to 1; for reversed depth swap nearZ and farZ");
    require(depth.nearZ > 0 && depth.farZ > 0 && depth.nearZ != depth.farZ,
            XR_ERROR_VALIDATION_FAILURE, "nearZ and farZ must be positive and unequal");
    const SubImage image = read_sub_image(session, depth.subImage, false);
    if (layers.depth) return;
    layers.depth = image;
    layers.depth_range = depth;
}

template <class Layer>
Surface start_surface(Host& host, const Layer& layer, const XrSwapchainSubImage& part,
                      const XrPosef& pose, XrTime time) {
    return {.source = read_sub_image(host.session(), part, true),
            .pose = checked_pose<Model, Model>(pose) * locate_in_room(host, layer.space, time),
            .flags = layer.layerFlags};
}

void read_projection(Host& host, const XrCompositionLayerProjection& layer, XrTime time,
                     Layers& layers) {
    const std::uint32_t count = host.view_count(host.session().view_configuration);
    if (layer.viewCount != count) {
        refuse(XR_ERROR_VALIDATION_FAILURE, "a projection layer needs all {} views, and has {}",
               count, layer.viewCount);
    }
    const bool has_depth_extension =
        host.instance().extensions.contains(XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME);
    for (std::uint32_t i = 0; i < count; ++i) {
        const XrCompositionLayerProjectionView& view = checked(&checked(layer.views) + i);
        Surface surface = start_surface(host, layer, view.subImage, view.pose, time);
        const XrFovf& fov = view.fov;
        for (const float angle : {fov.angleLeft, fov.angleRight, fov.angleUp, fov.angleDown}) {
            require(
                scalar::abs(angle) < pi<> / 2 && fov.angleLeft != fov.angleRight &&
                    fov.angleUp != fov.angleDown,
                XR_ERROR_VALIDATION_FAILURE,
                "a field of view needs an area, and angles in radians of less than a right angle");
        }
        surface.edges = from_openxr<Tangents>(fov);
        surface.is_distant = true;
        surface.views = 1U << i;
        layers.surfaces.push_back(surface);
        if (layers.view_size == PixelSize{}) {
            const XrExtent2Di extent = view.subImage.imageRect.extent;
            layers.view_size = {static_cast<std::uint32_t>(extent.width),
                                static_cast<std::uint32_t>(extent.height)};
        }
        const auto* depth = find_in_chain<XrCompositionLayerDepthInfoKHR>(view.next);
        if (depth != nullptr && has_depth_extension)
            read_depth_info(host.session(), *depth, layers);
    }
}

std::uint32_t views_of(XrEyeVisibility eyes) {
    return eyes == XR_EYE_VISIBILITY_LEFT    ? 0b0101
           : eyes == XR_EYE_VISIBILITY_RIGHT ? 0b1010
                                             : 0b1111;
}

Tangents centred_edges(float width, float height) {
    return {-width / 2, width / 2, -height / 2, height / 2};
}

Surface read_quad(Host& host, const XrCompositionLayerQuad& layer, XrTime time) {
    Surface surface = start_surface(host, layer, layer.subImage, layer.pose, time);
    surface.edges = centred_edges(layer.size.width, layer.size.height);
    surface.views = views_of(layer.eyeVisibility);
    return surface;
}

Surface read_cylinder(Host& host, const XrCompositionLayerCylinderKHR& layer, XrTime time) {
    require(layer.radius >= 0 && layer.centralAngle >= 0 && layer.centralAngle <= 2 * pi<> &&
                layer.aspectRatio > 0,
            XR_ERROR_VALIDATION_FAILURE,
            "a cylinder's radius, angle or aspect ratio is out of range");
    Surface surface = start_surface(host, layer, layer.subImage, layer.pose, time);
    surface.edges = centred_edges(layer.centralAngle, layer.centralAngle / layer.aspectRatio);
    surface.is_cylinder = true;
    surface.radius = layer.radius;
    surface.is_distant = layer.radius == 0 || layer.radius == infinity<>;
    surface.views = views_of(layer.eyeVisibility);
    return surface;
}

}  // namespace

Layers read_layers(Host& host, const XrFrameEndInfo& frame) {
    require(frame.layerCount <= max_layers, XR_ERROR_LAYER_LIMIT_EXCEEDED,
            "there are more layers than maxLayerCount");
    Layers layers;
    const XrTime time = frame.displayTime;
    for (std::uint32_t i = 0; i < frame.layerCount; ++i) {
        require(frame.layers != nullptr && frame.layers[i] != nullptr, XR_ERROR_LAYER_INVALID,
                "a layer is null");
        const void* layer = frame.layers[i];
        const XrStructureType type = frame.layers[i]->type;
        if (type == XR_TYPE_COMPOSITION_LAYER_PROJECTION) {
            read_projection(host, *static_cast<const XrCompositionLayerProjection*>(layer), time,
                            layers);
        } else if (type == XR_TYPE_COMPOSITION_LAYER_QUAD) {
            layers.surfaces.push_back(
                read_quad(host, *static_cast<const XrCompositionLayerQuad*>(layer), time));
        } else {
            require(type == XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR &&
                        host.instance().extensions.contains(
                            XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME),
                    XR_ERROR_LAYER_INVALID,
                    "a layer's type is unknown, or its extension is not enabled");
            layers.surfaces.push_back(read_cylinder(
                host, *static_cast<const XrCompositionLayerCylinderKHR*>(layer), time));
        }
    }
    if (layers.view_size == PixelSize{}) layers.view_size = host.view_size();
    return layers;
}

double read_middle_depth(const gpu::Device& device, const Layers& layers) {
    const auto& [image, rectangle, layer] = *layers.depth;
    const gpu::ImageDescription& whole = image->description();
    const auto strip =
        gpu::read_depth(device, {.shape = {TargetLayout::layered, whole.size, whole.layers},
                                 .depth_format = whole.format,
                                 .depth = {gpu::to_native(image->vk())}});
    const double value =
        strip.at(layer * whole.size.width + rectangle.offset.x + rectangle.extent.width / 2,
                 rectangle.offset.y + rectangle.extent.height / 2);
    // Depth is linear in the reciprocal of the distance, which also holds at infinity.
    const XrCompositionLayerDepthInfoKHR& range = layers.depth_range;
    const double share = (value - range.minDepth) / (range.maxDepth - range.minDepth);
    return 1 / ((1 - share) / range.nearZ + share / range.farZ);
}

}  // namespace vergence::openxr_runtime

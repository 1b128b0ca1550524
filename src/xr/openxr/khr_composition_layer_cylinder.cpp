#include "xr/openxr/composition.hpp"

namespace vergence::openxr {

XrCompositionLayerCylinderKHR curve(const XrCompositionLayerQuad& flat, const Layer& layer) {
    // OpenXR places a cylinder by its axis, which is a radius in front of the picture.
    const Pose<Model, Model> axis{.position = {0, -layer.radius, 0}};
    return {.type = XR_TYPE_COMPOSITION_LAYER_CYLINDER_KHR,
            .layerFlags = flat.layerFlags,
            .space = flat.space,
            .eyeVisibility = flat.eyeVisibility,
            .subImage = flat.subImage,
            .pose = to_unit_pose(axis * layer.pose),
            .radius = layer.radius,
            .centralAngle = layer.size.x / layer.radius,
            .aspectRatio = layer.size.x / layer.size.y};
}

}  // namespace vergence::openxr

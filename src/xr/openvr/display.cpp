#include "xr/openvr/display.hpp"

#include <span>

namespace vergence::openvr {
namespace {

// A vertex runs from 0 to 1 across the view, starting at the raw projection's left and "top" edges,
// and that is the lower one.
std::vector<Vec2> mask_corners(const Api& api, EVREye eye, EHiddenAreaMeshType type,
                               const Tangents& edges) {
    const HiddenAreaMesh_t mesh = api.system->GetHiddenAreaMesh(eye, type);
    if (mesh.pVertexData == nullptr) return {};
    const std::size_t per_item = type == EHiddenAreaMeshType_k_eHiddenAreaMesh_LineLoop ? 1 : 3;
    std::vector<Vec2> corners;
    for (const HmdVector2_t& vertex :
         std::span(mesh.pVertexData, mesh.unTriangleCount * per_item)) {
        corners.push_back(
            {edges.left + vertex.v[0] * edges.width(), edges.down + vertex.v[1] * edges.height()});
        if (!is_finite(corners.back())) return {};
    }
    return corners;
}

}  // namespace

PerView<View> read_views(const Api& api) {
    PerView<View> views;
    for (const EVREye eye : eyes) {
        OpenVrRawProjection raw;
        api.system->GetProjectionRaw(eye, &raw.left, &raw.right, &raw.top, &raw.bottom);
        views.push_back(
            {to_pose<Pose<Eye, Head>>(api.system->GetEyeToHeadTransform(eye)), from_openvr(raw)});
    }
    return views;
}

VisibilityMasks read_masks(const Api& api, const PerView<View>& views) {
    VisibilityMasks masks;
    for (const EVREye eye : eyes) {
        const auto corners = [&](EHiddenAreaMeshType type) {
            return mask_corners(api, eye, type, views[eye].tangents);
        };
        masks.hidden.push_back(corners(EHiddenAreaMeshType_k_eHiddenAreaMesh_Standard));
        masks.visible.push_back(corners(EHiddenAreaMeshType_k_eHiddenAreaMesh_Inverse));
        masks.outlines.push_back(corners(EHiddenAreaMeshType_k_eHiddenAreaMesh_LineLoop));
    }
    return masks;
}

}  // namespace vergence::openvr

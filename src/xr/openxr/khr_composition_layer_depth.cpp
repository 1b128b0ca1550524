#include "xr/openxr/composition.hpp"

namespace vergence::openxr {

XrCompositionLayerDepthInfoKHR describe_depth(const XrSwapchainSubImage& image,
                                              const Submission& submission) {
    // nearZ is the distance that minDepth stands for, which with reversed depth is the far one.
    return {.type = XR_TYPE_COMPOSITION_LAYER_DEPTH_INFO_KHR,
            .subImage = image,
            .minDepth = 0,
            .maxDepth = 1,
            .nearZ = submission.far_distance,
            .farZ = submission.near_distance};
}

}  // namespace vergence::openxr

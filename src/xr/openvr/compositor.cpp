#include "xr/openvr/compositor.hpp"

#include <vergence/math/camera.hpp>

namespace vergence::openvr {

const ViewTargets& Compositor::acquire(const TargetShape& shape, bool has_depth) {
    if (shape != targets_.shape) {
        if (!targets_.color.empty()) finish_work();
        targets_ = {};
        targets_ = make_targets(shape, has_depth);
    }
    return targets_;
}

EVRCompositorError Compositor::submit(const Api& api, const Submission& submission,
                                      const Pose<Head, Stage>& head_to_standing) {
    hand_over(targets_, true);
    const auto left = submit_eye(api, EVREye_Eye_Left, submission, head_to_standing);
    const auto right = submit_eye(api, EVREye_Eye_Right, submission, head_to_standing);
    hand_over(targets_, false);
    return left != EVRCompositorError_VRCompositorError_None ? left : right;
}

EVRCompositorError Compositor::submit_eye(const Api& api, EVREye eye, const Submission& submission,
                                          const Pose<Head, Stage>& head_to_standing) {
    const TargetShape& shape = targets_.shape;
    const EyeImages images = describe(targets_, eye);
    const auto eye_to_clip =
        perspective<Eye>(submission.views[eye].tangents, submission.near_distance,
                         submission.far_distance, reversed_clip);
    VRTextureWithPoseAndDepth_t texture{
        images.color,
        images.type,
        EColorSpace_ColorSpace_Gamma,
        to_openvr<HmdMatrix34_t>(
            Pose<Head, Stage>{head_to_standing.position, normalize(head_to_standing.rotation)}),
        {images.depth, to_openvr<HmdMatrix44_t>(*eye_to_clip), {{0, 1}}}};

    const auto across = [&](std::uint32_t pixels) {
        return static_cast<float>(pixels) / static_cast<float>(shape.image_size().width);
    };
    VRTextureBounds_t bounds{across(shape.left_of(eye)), 0,
                             across(shape.left_of(eye) + shape.view_size.width), 1};
    int flags = EVRSubmitFlags_Submit_TextureWithPose;
    if (images.depth != nullptr) flags |= EVRSubmitFlags_Submit_TextureWithDepth;
    if (shape.layer_count() > 1) flags |= images.array_flag;
    return api.compositor->Submit(eye, reinterpret_cast<Texture_t*>(&texture), &bounds,
                                  static_cast<EVRSubmitFlags>(flags));
}

}  // namespace vergence::openvr

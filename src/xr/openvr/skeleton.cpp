#include "xr/openvr/skeleton.hpp"

namespace vergence::openvr {
namespace {

// SteamVR gives no radii. These are an adult's: palm, wrist, thumb, and then each finger's five.
float typical_radius(std::size_t joint) {
    constexpr std::array first{0.025F, 0.02F, 0.018F, 0.012F, 0.01F, 0.009F};
    constexpr std::array finger{0.018F, 0.011F, 0.009F, 0.008F, 0.007F};
    return joint < first.size() ? first[joint] : finger[(joint - first.size()) % finger.size()];
}

// Both directions are in the bone's own axes.
Quat joint_to_bone(const Vec3& along, const Vec3& back_of_hand) {
    return to_quaternion(
        Matrix<float, 3, 3>::from_rows(cross(along, back_of_hand), along, back_of_hand));
}

}  // namespace

HandSkeleton to_skeleton(Hand hand, const Bones& bones, const Pose<Model, Stage>& root) {
    // In OpenVR's axes a left finger runs along +X with its nail towards -Y, and a right one the
    // reverse of both. Either wrist runs along +Z, with the back of the left hand towards +X.
    const float side = hand == Hand::left ? 1 : -1;
    const auto direction = [](float x, float y, float z) {
        return from_openvr<Direction<Model>>(HmdVector3_t{{x, y, z}}).xyz();
    };
    const Quat finger = joint_to_bone(direction(side, 0, 0), direction(0, -side, 0));
    const Quat wrist = joint_to_bone(direction(0, 0, 1), direction(side, 0, 0));

    // From the wrist to the little finger's tip, the two count alike.
    HandSkeleton skeleton;
    for (std::size_t i = 1; i < hand_joint_count; ++i) {
        const Pose<Model, Model> joint{
            from_openvr<Point<Model>>(bones[i].position),
            from_openvr<Quat>(bones[i].orientation) * (i == 1 ? wrist : finger)};
        skeleton.joints[i] = {joint * root, typical_radius(i)};
    }
    // OpenXR puts the palm half way along the middle finger's metacarpal.
    const JointState& base = skeleton[HandJoint::middle_metacarpal];
    skeleton.joints[0] = {
        {lerp(base.position, skeleton[HandJoint::middle_proximal].position, 0.5F), base.rotation},
        typical_radius(0)};
    return skeleton;
}

}  // namespace vergence::openvr

#include "simulator/hand_skeleton.hpp"

#include <vergence/math/heading.hpp>

namespace vergence {
namespace {

struct Bone {
    float length;     // Metres.
    float full_bend;  // Degrees at its base, in a fist.
};

// Of a right hand that lies palm down with its wrist at the origin, pointing along +Y.
struct Finger {
    Vec3 base;
    float splay;  // Degrees towards the thumb's side.
    float twist;
    float radius;
    SmallList<Bone, 4> bones;
};

// clang-format off
constexpr Finger right_fingers[] = {
    {{-0.020F, 0.020F, -0.008F}, 38, -40, 0.011F, {{0.042F, 20}, {0.033F, 35}, {0.027F, 45}}},
    {{-0.013F, 0.020F, 0}, 9, 0, 0.010F, {{0.068F, 0}, {0.040F, 75}, {0.024F, 95}, {0.022F, 55}}},
    {{-0.002F, 0.020F, 0}, 0, 0, 0.010F, {{0.068F, 0}, {0.044F, 75}, {0.028F, 95}, {0.024F, 55}}},
    {{0.009F, 0.020F, 0}, -8, 0, 0.009F, {{0.062F, 0}, {0.040F, 75}, {0.027F, 95}, {0.023F, 55}}},
    {{0.019F, 0.020F, 0}, -16, 0, 0.008F, {{0.056F, 0}, {0.032F, 75}, {0.020F, 95}, {0.021F, 55}}},
};
// clang-format on

}  // namespace

HandSkeleton posed_skeleton(Hand hand, const Pose<Grip, Stage>& grip, const FingerCurls& curls) {
    const float side = hand == Hand::right ? 1 : -1;
    const Pose<Model, Stage> wrist =
        Pose<Model, Grip>{{0.03F * side, -0.08F, 0}, rotation_y(degrees(90 * side))} * grip;
    const auto along = [](float length) { return Pose<Model, Model>{{0, length, 0}}; };

    HandSkeleton skeleton;
    auto joint = skeleton.joints.begin();
    *joint++ = {Pose<Model, Model>{{-0.002F * side, 0.054F, 0}} * wrist, 0.025F};
    *joint++ = {wrist, 0.02F};
    for (std::size_t i = 0; i < curls.size(); ++i) {
        const Finger& finger = right_fingers[i];
        const Heading rest{degrees(finger.splay * side), {}, degrees(finger.twist * side)};
        const Point<Model> base{finger.base.x * side, finger.base.y, finger.base.z};
        Pose<Model, Stage> pose = Pose<Model, Model>{base, to_quaternion(rest)} * wrist;
        for (const Bone& bone : finger.bones) {
            pose.rotation = pose.rotation * rotation_x(degrees(-bone.full_bend * curls[i]));
            *joint++ = {pose, finger.radius};
            pose = along(bone.length) * pose;
        }
        *joint++ = {pose, finger.radius * 0.8F};
    }
    return skeleton;
}

}  // namespace vergence

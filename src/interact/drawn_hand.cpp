#include <vergence/math/rotations.hpp>
#include <vergence/scene/shapes.hpp>

#include "interact/hand_parts.hpp"

namespace vergence {
namespace {

struct Bone {
    HandJoint from;
    HandJoint to;
};

constexpr auto hand_bones = [] {
    using enum HandJoint;
    // These close the palm; the rest join each joint of a finger to the next.
    SmallList<Bone, 32> bones{{index_proximal, middle_proximal}, {middle_proximal, ring_proximal},
                              {ring_proximal, little_proximal},  {thumb_proximal, index_metacarpal},
                              {wrist, thumb_metacarpal},         {wrist, little_metacarpal}};
    for (auto index = static_cast<int>(thumb_metacarpal); index < static_cast<int>(little_tip);
         ++index) {
        const auto joint = static_cast<HandJoint>(index);
        if (joint == thumb_tip || joint == index_tip || joint == middle_tip || joint == ring_tip) {
            continue;
        }
        bones.push_back({joint, static_cast<HandJoint>(index + 1)});
    }
    return bones;
}();

// Runtimes give the joints inside the palm the radius of the whole hand, or none.
float drawn_radius(const JointState& joint) {
    return scalar::clamp(joint.radius, 0.004F, 0.014F);
}

}  // namespace

DrawnHand::DrawnHand(Scene& scene, Node parent, const Material& skin)
    : scene_(scene), root_(scene.add_node({.parent = parent, .name = "hand"})) {
    const MeshId ball = scene.add(make_sphere(1, 16));
    const MeshId rod = scene.add(make_cylinder(1, 1, 16));
    const MaterialId material = scene.add(skin);
    const auto add = [&](MeshId mesh) {
        return scene.add_node({.mesh = mesh, .material = material, .parent = root_});
    };
    for (Node& joint : joints_) joint = add(ball);
    bones_.resize(hand_bones.size());
    for (Node& bone : bones_) bone = add(rod);
    for (const MeshId mesh : {ball, rod}) scene.release(mesh);
    scene.release(material);
    scene.set_enabled(root_, false);
}

void DrawnHand::pose(const HandSkeleton& skeleton, const Pose<Stage, Parent>& stage_to_parent) {
    for (std::size_t i = 0; i < hand_joint_count; ++i) {
        const Pose<Model, Parent> pose = skeleton.joints[i] * stage_to_parent;
        const float radius = drawn_radius(skeleton.joints[i]);
        Vec3 radii{radius, radius, radius};
        if (i == static_cast<std::size_t>(HandJoint::palm)) radii = {0.034F, 0.045F, radius};
        if (i == static_cast<std::size_t>(HandJoint::wrist)) radii = {0.028F, 0.035F, 0.018F};
        scene_.set_placement(joints_[i], {pose.position, normalize(pose.rotation), radii});
    }
    for (std::size_t i = 0; i < bones_.size(); ++i) {
        const JointState& first = skeleton[hand_bones[i].from];
        const JointState& second = skeleton[hand_bones[i].to];
        const Point<Parent> from = first.position * stage_to_parent;
        const Direction<Parent> along = second.position * stage_to_parent - from;
        const float radius = scalar::min(drawn_radius(first), drawn_radius(second));
        scene_.set_placement(bones_[i], {from + along / 2,
                                         rotation_between(up_in<Parent>, along),
                                         {radius, radius, length(along)}});
    }
}

}  // namespace vergence

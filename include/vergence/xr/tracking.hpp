// Hands and other tracked things, in house axes.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <vergence/math/products.hpp>
#include <vergence/math/shapes.hpp>

namespace vergence {

enum class Hand : std::uint8_t { left, right };

inline constexpr std::array both_hands{Hand::left, Hand::right};

/// "left" or "right".
constexpr const char* name_of(Hand hand) {
    return hand == Hand::left ? "left" : "right";
}

template <class T>
struct PerHand {
    T left{};
    T right{};

    T& operator[](Hand hand) { return hand == Hand::left ? left : right; }
    const T& operator[](Hand hand) const { return hand == Hand::left ? left : right; }
    friend bool operator==(const PerHand&, const PerHand&) = default;
};

enum class Tracking : std::uint8_t {
    lost,      ///< The pose is the last one known, and the velocities are zero.
    inferred,  ///< The runtime is guessing.
    tracked,
};

/// A pose in the room, with how it is moving.
template <class Space>
struct Tracked : Pose<Space, Stage> {
    Direction<Stage> velocity{};
    AngularVelocity<Stage> angular_velocity{};
    Tracking tracking = Tracking::lost;

    bool is_valid() const { return tracking != Tracking::lost; }
    friend bool operator==(const Tracked&, const Tracked&) = default;
};

/// The same numbers under another name, for two spaces that coincide.
template <class To, class From>
Tracked<To> relabel(const Tracked<From>& pose) {
    return {{pose.position, pose.rotation}, pose.velocity, pose.angular_velocity, pose.tracking};
}

/// The pose and its velocities, in another stage.
template <class Space>
Tracked<Space> moved(const Tracked<Space>& pose, const Pose<Stage, Stage>& old_to_new) {
    return {pose * old_to_new, pose.velocity * old_to_new, pose.angular_velocity * old_to_new,
            pose.tracking};
}

struct HandState {
    Tracked<Grip> grip{};
    Tracked<Aim> aim{};

    Ray<Stage> aim_ray() const { return {aim.position, forward_in<Aim> * aim}; }
    friend bool operator==(const HandState&, const HandState&) = default;
};

/// In the order of `XR_EXT_hand_tracking`.
enum class HandJoint : std::uint8_t {
    palm,
    wrist,
    thumb_metacarpal,
    thumb_proximal,
    thumb_distal,
    thumb_tip,
    index_metacarpal,
    index_proximal,
    index_intermediate,
    index_distal,
    index_tip,
    middle_metacarpal,
    middle_proximal,
    middle_intermediate,
    middle_distal,
    middle_tip,
    ring_metacarpal,
    ring_proximal,
    ring_intermediate,
    ring_distal,
    ring_tip,
    little_metacarpal,
    little_proximal,
    little_intermediate,
    little_distal,
    little_tip,
};

inline constexpr std::size_t hand_joint_count = 26;

/// +Y runs along the bone towards the fingertip, and +Z out of the back of the hand.
struct JointState : Pose<Model, Stage> {
    float radius = 0;

    friend bool operator==(const JointState&, const JointState&) = default;
};

struct HandSkeleton {
    std::array<JointState, hand_joint_count> joints{};

    const JointState& operator[](HandJoint joint) const {
        return joints[static_cast<std::size_t>(joint)];
    }
    friend bool operator==(const HandSkeleton&, const HandSkeleton&) = default;
};

/// What a tracker may be worn on or fixed to.
inline constexpr std::array tracker_roles{
    "handheld_object", "left_foot",   "right_foot", "left_shoulder", "right_shoulder",
    "left_elbow",      "right_elbow", "left_knee",  "right_knee",    "waist",
    "chest",           "camera",      "keyboard"};

struct Tracker {
    std::string role{};  ///< One of `tracker_roles`.
    Tracked<Model> pose{};

    friend bool operator==(const Tracker&, const Tracker&) = default;
};

}  // namespace vergence

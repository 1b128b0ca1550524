// The user's place in a scene: nodes for the head, eyes and hands, under one that moves them all.
#pragma once

#include <optional>

#include <vergence/scene/scene.hpp>
#include <vergence/xr/frame.hpp>

namespace vergence {

enum class Posture : std::uint8_t {
    standing,  ///< The real floor is the rig's floor.
    seated,    ///< The eyes are put at `eye_height`, at the start and at each recentring.
};

/// What happens when the user recentres through the runtime.
enum class Recentering : std::uint8_t {
    keep_position,     ///< The head stays where it is, and faces the rig's forward direction.
    keep_pose,         ///< Nothing moves in the world.
    return_to_origin,  ///< The head goes back over the rig's origin, as a cockpit needs.
};

/// Lengths are in the user's real metres.
struct RigSettings {
    /// World metres for each real one: at 10 the user is a giant.
    float world_scale = 1;
    Posture posture = Posture::standing;
    float eye_height = 1.6F;
    float height_offset = 0;              ///< Lifts the user, in either posture.
    std::optional<float> eye_distance{};  ///< In place of the headset's.
    float near_distance = 0.05F;
    float far_distance = infinity<>;
    Recentering recentering = Recentering::keep_position;
};

/// The eyes are under the head and the rest under the root. Put your own nodes under any of them.
struct RigNodes {
    Node root{};  ///< On the floor. Move it, or give it a parent such as a vehicle, at any time.
    Node head{};
    PerView<Node> eyes{};
    PerHand<Node> grips{};  ///< These two are disabled while their controller is lost.
    PerHand<Node> aims{};
};

/// A tracked thing in the world, without the world scale in its pose.
template <class Space>
struct InWorld : Pose<Space, World> {
    Pose<Space, World> previous{};  ///< In the frame before.
    /// The user's motion and the rig's together. Jumps of the rig do not count.
    Direction<World> velocity{};
    AngularVelocity<World> angular_velocity{};
    Tracking tracking = Tracking::lost;

    bool is_valid() const { return tracking != Tracking::lost; }
    Ray<World> ray() const { return {this->position, forward_in<Space> * *this}; }
};

enum class Transition : std::uint8_t {
    smooth,  ///< Part of a steady motion, which shows in velocities.
    jump,    ///< A teleport or a snap turn, which does not.
};

/// The scene must stay where it is while the rig is used, and keeps the nodes afterwards. To switch
/// scenes, give each its own rig. However the rig is moved, it takes effect in the same frame.
class Rig {
public:
    /// Makes the nodes that `nodes` leaves null, and adopts the others.
    explicit Rig(Scene& scene, const RigSettings& settings = {}, const RigNodes& nodes = {});
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;

    Scene& scene() const { return *scene_; }
    const RigNodes& nodes() const { return nodes_; }
    const RigSettings& settings() const { return settings_; }
    /// A new world scale leaves the feet where they are. Throws `bad_argument`.
    void set_settings(const RigSettings& settings);

    /// Call it once for each frame.
    void update(const Frame& frame);
    /// Of that frame. Nothing before the first.
    std::optional<Duration> time() const { return time_; }

    InWorld<Head> head() const;
    InWorld<Grip> grip(Hand hand) const;
    InWorld<Aim> aim(Hand hand) const;
    /// On the rig's floor, under the head.
    Point<World> feet() const;
    Affine<Stage, World> stage_to_world() const;
    /// How the rig alone carries the head along, which is the motion that the body does not feel.
    Direction<World> velocity() const;
    AngularVelocity<World> angular_velocity() const;

    void move(const Direction<World>& offset, Transition transition = Transition::smooth);
    /// To the left, about the head, which stays where it is.
    void turn(Angle angle, Transition transition = Transition::smooth);
    /// Jumps so that the feet are at `position`, and the head has that yaw in the world.
    void place(const Point<World>& position, std::optional<Angle> yaw = {});
    /// Puts the head over the root, facing the way the root does.
    void recenter();

    // `App::render` calls these three. A frame loop of your own does so in this order.

    Viewpoint viewpoint() const;
    /// Takes fresher poses for the same frame, and returns where the head now is.
    Affine<Head, World> update_late(const Tracked<Head>& head, const PerHand<HandState>& hands);
    /// What there is now becomes `previous`, and the rig's velocity is measured from here.
    void end_frame();

private:
    struct Moment {
        Affine<Model, World> root_to_world{};
        Pose<Stage, Model> stage_to_root{};
        Tracked<Head> head{};
        PerHand<HandState> hands{};
    };

    /// The root's steady motion over one frame.
    struct Stride {
        Affine<Model, World> from{};
        Affine<Model, World> to{};
        Duration duration{};
    };

    template <class Space>
    InWorld<Space> in_world(const Tracked<Space>& now, const Tracked<Space>& before) const;
    Affine<Model, World> root_to_world() const { return scene_->model_to_world(nodes_.root); }
    Pose<Stage, Model> stage_to_root() const;
    Point<Model> head_in_root() const;
    Stride stride() const;
    void adopt(Node& node, Node parent, const char* name);
    void follow_recentering(const Pose<Stage, Stage>& new_to_old);
    void update_eyes();
    void place_nodes();
    void set_root(const Placement<Model, Parent>& placement, Transition transition);

    Scene* scene_;
    RigNodes nodes_;
    RigSettings settings_;
    Pose<Stage, Model> centering_{};  ///< `stage_to_root` before the height corrections.
    std::optional<float> seated_height_;
    Tracked<Head> head_{};
    PerHand<HandState> hands_{};
    PerView<View> headset_views_{};
    PerView<View> views_{};

    std::optional<Duration> time_;
    Duration delta_{};
    bool has_ended_frame_ = false;
    Moment previous_{};
    Affine<Model, World> stride_start_{};
    Stride last_stride_{};
};

}  // namespace vergence

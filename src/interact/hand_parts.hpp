// The three things that can be drawn at a grip. Each makes its nodes under `parent`, disabled.
#pragma once

#include <future>

#include <vergence/core/log.hpp>
#include <vergence/scene/prefab.hpp>
#include <vergence/xr/frame.hpp>
#include <vergence/xr/info.hpp>

namespace vergence {

class BuiltInController {
public:
    BuiltInController(Scene& scene, Node parent, Hand hand);

    Node root() const { return root_; }
    void pose(const Frame& frame);

private:
    Scene& scene_;
    Hand hand_;
    Node root_, head_, trigger_, squeeze_, stick_, primary_, secondary_;
};

class RuntimeController {
public:
    RuntimeController(Scene& scene, Node parent) : scene_(scene), parent_(parent) {}

    /// Loads the model if it is new, and poses it. Null until it is ready, or if it is broken.
    Node follow(const ControllerModel& model, const Log& log);

private:
    void adopt(const ControllerModel& model, const Log& log);

    Scene& scene_;
    Node parent_;
    std::optional<std::uint64_t> id_;
    std::future<Prefab> loading_;
    Node root_{};
    std::vector<Node> parts_;
};

/// A ball for each joint and a rod for each bone, so it fits any hand that the runtime measures.
class DrawnHand {
public:
    DrawnHand(Scene& scene, Node parent, const Material& skin);

    Node root() const { return root_; }
    void pose(const HandSkeleton& skeleton, const Pose<Stage, Parent>& stage_to_parent);

private:
    Scene& scene_;
    Node root_;
    std::array<Node, hand_joint_count> joints_{};
    std::vector<Node> bones_;
};

}  // namespace vergence

// Choosing where to teleport, and showing it.
#pragma once

#include <vergence/interact/walker.hpp>

#include "interact/body.hpp"

namespace vergence {

inline constexpr int max_arc_segments = 48;

/// Fills in all of `aim` but its yaw. `scale` is the world's.
void trace_teleport(const Ray<World>& ray, const Colliders& colliders, const Body& body,
                    const TeleportSettings& settings, float scale, TeleportAim& aim);

/// The arc, the ring and its arrow, as nodes that are made when they are first needed.
class TeleportMarker {
public:
    explicit TeleportMarker(Scene& scene) : scene_(scene) {}
    TeleportMarker(const TeleportMarker&) = delete;
    TeleportMarker& operator=(const TeleportMarker&) = delete;
    ~TeleportMarker();

    /// Null until it is first shown.
    Node root() const { return root_; }
    void show(const TeleportAim& aim, const TeleportSettings& settings, float scale);
    void hide();

private:
    void make_nodes();

    Scene& scene_;
    Node root_{};
    Node target_{};
    Node arrow_{};
    std::vector<Node> segments_;
    MaterialId material_{};
};

}  // namespace vergence

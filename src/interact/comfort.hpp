// The vignette and the fades.
#pragma once

#include <vergence/interact/walker.hpp>

namespace vergence {

/// Further than this from any surface, in the user's real metres, the view is clear.
inline constexpr float head_clearance = 0.15F;

/// From 0 to 1: how near the head is to a surface, or 1 if there is one between `neck` and it.
float wall_fade(const Colliders& colliders, const Point<World>& neck, const Point<World>& head,
                float scale);

/// Puts the walker's share into a scene's overlays, and takes it out again at the end.
class Comfort {
public:
    explicit Comfort(Scene& scene) : scene_(scene) {}
    Comfort(const Comfort&) = delete;
    Comfort& operator=(const Comfort&) = delete;
    ~Comfort();

    /// Eases the vignette towards what the rig's own motion calls for.
    void follow_motion(const Rig& rig, const Vignette& full, float elapsed);
    void set_fade(float alpha);

private:
    Scene& scene_;
    float vignette_ = 0;
    float fade_ = 0;
};

}  // namespace vergence

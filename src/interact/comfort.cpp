#include "interact/comfort.hpp"

#include <algorithm>

namespace vergence {
namespace {

// The view is black before the near plane can cut into a wall.
constexpr float black_distance = 0.07F;

// The motion at which the vignette is full, and how fast it comes and goes.
constexpr float full_speed = 1.5F;
constexpr Angle full_turn_per_second = 60_deg;
constexpr float closing_seconds = 0.1F;
constexpr float opening_seconds = 0.3F;

}  // namespace

float wall_fade(const Colliders& colliders, const Point<World>& neck, const Point<World>& head,
                float scale) {
    if (colliders.cast(neck, head)) return 1;
    const auto contact = colliders.deepest_contact({head, head, head_clearance * scale});
    if (!contact) return 0;
    return std::min(contact->depth / ((head_clearance - black_distance) * scale), 1.0F);
}

Comfort::~Comfort() {
    if (vignette_ != 0) scene_.overlays().vignette.strength = 0;
    set_fade(0);
}

void Comfort::follow_motion(const Rig& rig, const Vignette& full, float elapsed) {
    const float motion = length(rig.velocity()) / (full_speed * rig.settings().world_scale) +
                         length(rig.angular_velocity()) / full_turn_per_second.radians();
    const float wanted = full.strength > 0 && motion > 0.02F ? std::min(motion, 1.0F) : 0;
    const float eased = std::clamp(wanted, vignette_ - elapsed / opening_seconds,
                                   vignette_ + elapsed / closing_seconds);
    if (eased == vignette_) return;
    vignette_ = eased;
    scene_.overlays().vignette = full;
    scene_.overlays().vignette.strength *= eased;
}

void Comfort::set_fade(float alpha) {
    if (alpha == fade_) return;
    fade_ = alpha;
    scene_.overlays().fade = {0, 0, 0, alpha};
}

}  // namespace vergence

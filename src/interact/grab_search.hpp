// Which thing a hand would take.
#pragma once

#include <vergence/interact/grabber.hpp>

namespace vergence {

struct GrabItem {
    Node node{};
    Box<Model> box{};
    Grabbable grabbable{};
};

struct GrabTarget {
    GrabItem item{};  ///< With a null node if there is none.
    Point<World> point{};
    bool is_far = false;
    float rank = infinity<>;  ///< The lowest wins.
};

/// What is within reach comes before what is pointed at. What either hand holds counts only if it
/// is within reach. A hand that holds something, or is lost, has no target.
PerHand<GrabTarget> find_targets(std::span<const GrabItem> items, const Rig& rig,
                                 const PerHand<Node>& held, const GrabSettings& settings);

}  // namespace vergence

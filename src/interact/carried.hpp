// A node that one or both hands carry.
#pragma once

#include <vergence/rig/gestures.hpp>

#include "interact/grab_search.hpp"

namespace vergence {

/// It works in the space of the rig's root, here `Parent`, so the rig's own motion takes care of
/// itself.
class Carried {
public:
    Carried(Rig& rig, Hand hand, const GrabTarget& target);

    Node node() const { return item_.node; }
    /// One hand must go on holding it.
    void set_holding(Hand hand, bool holds);
    void follow_hands(const Frame& frame);
    /// The quickest of its recent motion, since people let go a little late.
    Motion thrown() const;
    /// Leaves it where it is in the world, under the parent that it had.
    void put_back();

private:
    Pose<Grip, Parent> grip_in_root(Hand hand) const;
    Affine<Parent, Parent> move_of_both() const;
    Motion motion_now() const;
    void place();

    Rig* rig_;
    GrabItem item_;
    Node home_;
    PerHand<std::optional<Pose<Grip, Parent>>> grips_at_start_{};
    Affine<Model, Parent> at_start_{};
    Direction<Parent> pull_{};  ///< What brings a far thing to the hand.
    Duration age_{};
    History<Motion> recent_;
};

}  // namespace vergence

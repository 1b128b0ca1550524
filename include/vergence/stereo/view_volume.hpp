// The part of the world that a view can see.
#pragma once

#include <vergence/core/view.hpp>
#include <vergence/math/shapes.hpp>

namespace vergence {

/// The world's axes with the origin moved to the head, where numbers stay small far from the
/// origin.
struct AroundHead : Space<> {};

/// What is on the inner side of every plane. With no planes, that is everything.
using ViewVolume = SmallList<Plane<AroundHead>, 6>;

/// How far the head may move between culling and drawing.
struct LateMargin {
    Angle turn{};
    float distance = 0;  ///< In the user's real metres.
};

/// Each view's own frustum, widened by the margin. They are never merged: those of a canted headset
/// can span more than 180 degrees together.
PerView<ViewVolume> view_volumes(const Viewpoint& viewpoint, const LateMargin& margin = {});

bool is_within(const LateMargin& margin, const Affine<Head, World>& culled_for,
               const Affine<Head, World>& late);

}  // namespace vergence

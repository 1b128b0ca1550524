// The views of a headset: what runtimes report, and what culling and drawing take.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <vergence/core/small_list.hpp>
#include <vergence/math/products.hpp>
#include <vergence/math/tangents.hpp>

namespace vergence {

inline constexpr std::size_t max_views = 4;

template <class T>
using PerView = SmallList<T, max_views>;

struct View {
    Pose<Eye, Head> eye_to_head{};  ///< Holds a rotation on headsets with canted panels.
    Tangents tangents{};

    friend bool operator==(const View&, const View&) = default;
};

/// Triangles over the part of a view that its lens hides, three corners each, in either winding.
/// A corner is a pair of tangents: x to the right, y up.
using HiddenArea = std::vector<Vec2>;

/// Where a frame is seen from.
struct Viewpoint {
    Affine<Head, World> head_to_world{};  ///< Rigid, apart from a uniform world scale.
    PerView<View> views{};
    /// In the user's real metres, whatever the world scale.
    float near_distance = 0.05F;
    float far_distance = infinity<>;
};

}  // namespace vergence

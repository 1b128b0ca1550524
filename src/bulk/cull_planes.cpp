#include <vergence/bulk/cull.hpp>

#include "core/fail.hpp"

namespace vergence::bulk::detail {

ViewPair::ViewPair(const Equations& first, const Equations& second) {
    // An open side cuts nothing. The zero plane holds everything that is a number, so it stands in
    // for one that is still needed.
    const auto is_open = [](const Vec4& plane) { return plane.w == infinity<>; };
    for (std::size_t i = 0; i < first.size(); ++i) {
        if (is_open(first[i]) && is_open(second[i])) continue;
        const Vec4 a = is_open(first[i]) ? Vec4{} : first[i];
        const Vec4 b = is_open(second[i]) ? Vec4{} : second[i];
        sides[side_count++] = {a, b, a.xyz() == b.xyz() && scalar::is_finite(b.w - a.w)};
    }
    side_count = scalar::max<std::size_t>(side_count, 1);
}

void CullPlanes::add(const Equations& view) {
    if (view_count == max_views) {
        fail(ErrorCode::over_limit, "one sweep culls for at most {} views", max_views);
    }
    pairs[view_count / 2] = {view_count % 2 == 0 ? view : last_view, view};
    last_view = view;
    ++view_count;
}

}  // namespace vergence::bulk::detail

#include <vergence/stereo/view_volume.hpp>

namespace vergence {
namespace {

// The inward normal, as (outwards, forward), of the side at tangent `edge`, swung out to keep every
// direction within a turn of the view. Swinging it by an angle s about its hinge moves it away from
// a corner by only asin(sin s * cos e), where e is how far the corner lies along the hinge.
Vec2 side_normal(float edge, float reach_along_hinge, float sin_turn) {
    const float across = 1 + edge * edge;
    const float cos_e = std::sqrt(across / (across + reach_along_hinge * reach_along_hinge));
    const float sin_s = scalar::min(sin_turn / cos_e, 1.0F);
    const float cos_s = std::sqrt(1 - sin_s * sin_s);
    return Vec2{edge * sin_s - cos_s, edge * cos_s + sin_s} / std::sqrt(across);
}

ViewVolume volume_of(const View& view, const Viewpoint& viewpoint, const LateMargin& margin) {
    const auto eye_to_origin =
        view.eye_to_head * Affine<Head, AroundHead>{viewpoint.head_to_world.linear};
    const float scale = length(viewpoint.head_to_world.linear.row(0));
    const float slack =
        margin.distance + length(view.eye_to_head.position.xyz()) * margin.turn.radians();
    ViewVolume volume;
    const auto add = [&](const Direction<Eye>& inward, float offset) {
        const Normal<AroundHead> normal(normalize(inward * eye_to_origin).xyz());
        volume.push_back(
            {normal, (offset + slack) * scale - dot(normal.xyz(), eye_to_origin.position.xyz())});
    };
    const auto [left, right, down, up] = view.tangents;
    const float wide = scalar::max(-left, right);
    const float tall = scalar::max(-down, up);
    const float sin_turn = sin(margin.turn);
    const auto add_side = [&](const Direction<Eye>& outward, float edge, float reach) {
        const Vec2 normal = side_normal(edge, reach, sin_turn);
        add(outward * normal.x + forward_in<Eye> * normal.y, 0);
    };
    add_side(-right_in<Eye>, -left, tall);
    add_side(right_in<Eye>, right, tall);
    add_side(-up_in<Eye>, -down, wide);
    add_side(up_in<Eye>, up, wide);
    // The sides meet at the eye, so a near plane would cull almost nothing more.
    if (scalar::is_finite(viewpoint.far_distance)) {
        const float swing = length(Vec2{wide, tall}) * sin_turn;
        add(-forward_in<Eye>, viewpoint.far_distance * (1 + swing));
    }
    return volume;
}

}  // namespace

PerView<ViewVolume> view_volumes(const Viewpoint& viewpoint, const LateMargin& margin) {
    PerView<ViewVolume> volumes;
    for (const View& view : viewpoint.views) volumes.push_back(volume_of(view, viewpoint, margin));
    return volumes;
}

bool is_within(const LateMargin& margin, const Affine<Head, World>& culled_for,
               const Affine<Head, World>& late) {
    const float scale = length(culled_for.linear.row(0));
    // Two rotations an angle a apart differ by 2 sqrt(2) sin(a / 2) over all their elements.
    float squares = 0;
    for (int row = 0; row < 3; ++row) {
        const Vec3 change = late.linear.row(row) - culled_for.linear.row(row);
        squares += dot(change, change);
    }
    return std::sqrt(squares / 8) <= sin(margin.turn / 2) * scale &&
           distance(late.position, culled_for.position) <= margin.distance * scale;
}

}  // namespace vergence

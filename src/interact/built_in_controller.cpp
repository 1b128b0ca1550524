#include <vergence/scene/shapes.hpp>

#include "interact/hand_parts.hpp"

namespace vergence {
namespace {

constexpr Point<Parent> squeeze_rest{-0.014F, -0.004F, -0.002F};
constexpr Point<Parent> primary_rest{-0.006F, -0.005F, 0.0095F};
constexpr Point<Parent> secondary_rest{-0.013F, 0.009F, 0.0095F};

// The places above are the right controller's.
Point<Parent> on_side(Hand hand, const Point<Parent>& point) {
    return {hand == Hand::right ? point.x : -point.x, point.y, point.z};
}

}  // namespace

BuiltInController::BuiltInController(Scene& scene, Node parent, Hand hand)
    : scene_(scene), hand_(hand), root_(scene.add_node({.parent = parent, .name = "controller"})) {
    const MeshId ball = scene.add(make_sphere(1, 24));
    const MeshId disc = scene.add(make_cylinder(1, 2, 24));
    const MaterialId shell =
        scene.add(Material{.base_color{0.75F, 0.76F, 0.78F}, .roughness = 0.4F});
    const MaterialId dark = scene.add(Material{.base_color{0.025F, 0.028F, 0.035F}});
    const MaterialId accent = scene.add(Material{.base_color{0.05F, 0.45F, 0.9F}});
    const auto part = [&](Node above, MeshId mesh, MaterialId material, const Point<Parent>& place,
                          const Vec3& radii, const char* name = "") {
        return scene.add_node({mesh, material, on_side(hand, place), {}, radii, above, name});
    };
    const auto hinge = [&](Node above, const Point<Parent>& place, const char* name) {
        return part(above, {}, {}, place, {1, 1, 1}, name);
    };

    part(root_, ball, shell, {0, -0.005F, 0}, {0.017F, 0.062F, 0.019F});
    squeeze_ = part(root_, ball, dark, squeeze_rest, {0.008F, 0.017F, 0.009F}, "squeeze");
    head_ = hinge(root_, {0, 0.045F, 0.004F}, "face");
    part(head_, ball, shell, {}, {0.029F, 0.032F, 0.009F});
    part(head_, disc, dark, {0, 0.001F, 0.005F}, {0.025F, 0.027F, 0.004F});
    primary_ = part(head_, disc, accent, primary_rest, {0.005F, 0.005F, 0.0025F}, "primary");
    secondary_ = part(head_, disc, shell, secondary_rest, {0.005F, 0.005F, 0.0025F}, "secondary");
    stick_ = hinge(head_, {0.009F, 0.008F, 0.004F}, "stick");
    part(stick_, disc, shell, {0, 0, 0.007F}, {0.003F, 0.003F, 0.006F});
    part(stick_, ball, shell, {0, 0, 0.014F}, {0.008F, 0.008F, 0.003F});
    trigger_ = hinge(head_, {0, 0.022F, -0.003F}, "trigger");
    part(trigger_, ball, accent, {0, 0, -0.011F}, {0.008F, 0.005F, 0.014F});

    // The nodes keep these alive.
    for (const MeshId mesh : {ball, disc}) scene.release(mesh);
    for (const MaterialId material : {shell, dark, accent}) scene.release(material);
    scene.set_enabled(root_, false);
}

void BuiltInController::pose(const Frame& frame) {
    const auto value = [&](auto action) { return frame.input(action, hand_).value; };
    // On every real controller the handle runs along the grip and the face along the aim.
    const auto& [grip, aim] = frame.hands[hand_];
    if (aim.is_valid())
        scene_.set_rotation(head_, normalize(inverse(grip.rotation) * aim.rotation));
    scene_.set_rotation(trigger_, rotation_x(-30_deg * value(actions::trigger)));
    const Vec2 stick = value(actions::stick);
    scene_.set_rotation(stick_, rotation_x(-25_deg * stick.y) * rotation_y(25_deg * stick.x));
    const auto push = [&](Node node, const Point<Parent>& rest, const Direction<Parent>& offset) {
        scene_.set_position(node, on_side(hand_, rest + offset));
    };
    push(squeeze_, squeeze_rest, {0.004F * value(actions::squeeze), 0, 0});
    push(primary_, primary_rest, {0, 0, -0.002F * value(actions::primary)});
    push(secondary_, secondary_rest, {0, 0, -0.002F * value(actions::secondary)});
}

}  // namespace vergence

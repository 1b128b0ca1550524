#include "ui/panel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <vergence/math/inverse.hpp>

#include "core/fail.hpp"
#include "shaders/panel.hpp"

namespace vergence::ui {
namespace {

Vec2 checked_pixels(const PanelDescription& description) {
    const Vec2 pixels{std::round(description.size.x * description.pixels_per_metre),
                      std::round(description.size.y * description.pixels_per_metre)};
    const auto fits = [](float count) { return count >= 32 && count <= max_panel_pixels; };
    if (!(description.pixels_per_metre > 0 && fits(pixels.x) && fits(pixels.y))) {
        fail(ErrorCode::bad_argument,
             "a panel has 32 to {} pixels each way, but its size and pixels_per_metre give {} x {}",
             max_panel_pixels, pixels.x, pixels.y);
    }
    return pixels;
}

Mesh rounded_rectangle(const Vec2& size, float radius) {
    constexpr int steps = 5;
    Mesh mesh;
    for (int corner = 0; corner < 4; ++corner) {
        const Vec2 side{corner % 3 == 0 ? 1.0F : -1.0F, corner < 2 ? 1.0F : -1.0F};
        for (int step = 0; step <= steps; ++step) {
            const Angle angle = degrees(90.0F * static_cast<float>(corner * steps + step) / steps);
            const Vec2 at =
                side * (size / 2 - Vec2{radius, radius}) + Vec2{cos(angle), sin(angle)} * radius;
            mesh.positions.push_back({at.x, 0, at.y});
            mesh.uv0.push_back({0.5F + at.x / size.x, 0.5F - at.y / size.y});
        }
    }
    for (std::uint32_t i = 2; i < mesh.positions.size(); ++i) {
        mesh.indices.insert(mesh.indices.end(), {0, i - 1, i});
    }
    return mesh;
}

constexpr Sampler panel_sampler{.wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp};

}  // namespace

Panel::Panel(const Rig& rig, PanelFont& font, const PanelDescription& description,
             std::function<void()> contents)
    : rig_(rig),
      scene_(rig.scene()),
      size_(description.size),
      pixels_(checked_pixels(description)),
      contents_(std::move(contents)),
      canvas_(font, {static_cast<std::uint32_t>(pixels_.x), static_cast<std::uint32_t>(pixels_.y)},
              description.title),
      node_(scene_.add_node({.position = description.position,
                             .rotation = description.rotation,
                             .parent = description.parent,
                             .name = "panel"})),
      texture_(scene_.add(Texture{
          std::make_shared<const Image>(Image::filled(1, 1, {26, 28, 36, 255})), panel_sampler})),
      material_(scene_.add(Material{.shading = Shading::unlit,
                                    .double_sided = true,
                                    .base_color_map = {texture_},
                                    .shader = &shaders::panel,
                                    .parameters = {pixels_.x, pixels_.y, 0, 0}})) {
    const MeshId mesh = scene_.add(std::make_shared<const PreparedMesh>(
        rounded_rectangle(size_, 12 / description.pixels_per_metre), PreparedMesh::Use::changing));
    scene_.set_mesh(node_, mesh);
    scene_.set_material(node_, material_);
    scene_.release(mesh);
}

Panel::~Panel() {
    if (exists()) scene_.remove(node_);
    scene_.release(material_);
    scene_.release(texture_);
}

void Panel::locate() {
    is_shown_ = true;
    is_on_user_ = false;
    is_carried_by_ = {};
    const RigNodes& user = rig_.nodes();
    for (Node above = node_; above; above = scene_.parent(above)) {
        is_shown_ = is_shown_ && scene_.is_enabled(above);
        for (const Hand hand : both_hands) {
            if (above == user.grips[hand] || above == user.aims[hand]) is_carried_by_[hand] = true;
        }
        is_on_user_ = above == user.head || is_on_user_ || is_carried_by_ != PerHand<bool>{};
    }
    const Affine<Model, World> model_to_world = scene_.model_to_world(node_);
    const auto back = try_inverse(model_to_world);
    is_shown_ = is_shown_ && back;
    if (!is_shown_) {
        last_tips = {};
        return;
    }
    world_to_model_ = *back;
    const float world_scale = length(rig_.stage_to_world().linear.row(0));
    real_depth_per_unit_ = length(model_to_world.linear.row(1)) / world_scale;
    pixels_per_real_metre_ =
        pixels_.x * world_scale / (size_.x * length(model_to_world.linear.row(0)));
}

Vec3 Panel::place_of(const Point<World>& point) const {
    const Point<Model> local = point * world_to_model_;
    return {(0.5F + local.x / size_.x) * pixels_.x, (0.5F - local.z / size_.y) * pixels_.y,
            -local.y * real_depth_per_unit_};
}

bool Panel::contains(const Vec3& place, float margin_metres) const {
    const float margin = margin_metres * pixels_per_real_metre_;
    return place.x >= -margin && place.x <= pixels_.x + margin && place.y >= -margin &&
           place.y <= pixels_.y + margin;
}

Point<World> Panel::to_world(const Vec2& pixel) const {
    return Point<Model>{(pixel.x / pixels_.x - 0.5F) * size_.x, 0,
                        (0.5F - pixel.y / pixels_.y) * size_.y} *
           scene_.model_to_world(node_);
}

// There is one mouse for two hands. A hand keeps it while it presses; otherwise a press takes it,
// and a fingertip comes before a ray.
Mouse Panel::choose_mouse(const PerHand<Pointing>& hands) {
    const auto claim = [&](Hand hand) {
        const Pointing& pointing = hands[hand];
        return pointing.panel != node_ ? 0 : pointing.went_down ? 3 : pointing.by_tip ? 2 : 1;
    };
    const Hand other = user_ == Hand::left ? Hand::right : Hand::left;
    if (!is_held_ && claim(other) > claim(user_)) user_ = other;
    const Pointing& pointing = hands[user_];
    // A press that was under way when the panel was hidden must not end as a click.
    if (std::exchange(has_missed_update_, false) || claim(user_) == 0) {
        is_held_ = false;
        return {};
    }
    is_held_ = is_held_ ? pointing.is_down : pointing.went_down;
    return {pointing.pixel, is_held_};
}

std::optional<Hand> Panel::update(const PerHand<Pointing>& hands, Duration delta) {
    if (!is_shown_ || !exists()) {
        has_missed_update_ = true;
        return std::nullopt;
    }
    const bool was_held = is_held_;
    if (canvas_.update(choose_mouse(hands), delta, contents_)) {
        scene_.replace(texture_, Texture{canvas_.picture(), panel_sampler});
    }
    if (is_held_ && !was_held && canvas_.holds_widget()) return user_;
    return std::nullopt;
}

std::optional<Layer> Panel::as_layer() const {
    // What the user wears moves once more just before drawing, and the layer would lag behind it.
    if (!is_shown_ || is_on_user_ || !exists() || !canvas_.picture()) return std::nullopt;
    const auto [position, rotation, scale] =
        decompose(scene_.model_to_world(node_) * inverse(rig_.stage_to_world()));
    if (!(scale.x > 0 && scale.z > 0)) return std::nullopt;
    return Layer{.image = canvas_.picture(),
                 .pose = {position, rotation},
                 .size = size_ * Vec2{scale.x, scale.z},
                 .behind = true};
}

void Panel::set_hollow(bool is_hollow) {
    const float hollow = is_hollow ? 1 : 0;
    if (scene_.material(material_).parameters.z == hollow) return;
    Material material = scene_.material(material_);
    material.parameters.z = hollow;
    scene_.replace(material_, material);
}

}  // namespace vergence::ui

#include "render/light_bins.hpp"

#include <algorithm>

namespace vergence::render {
namespace {

constexpr std::size_t slab_count = 128;
constexpr float slabs_per_doubling = 7;
// A light ends where it has fallen to this many lux, which is lost in a picture's darkest step.
constexpr float faintest_illuminance = 0.002F;

std::size_t slab_of(float coordinate) {
    const float slabs =
        std::copysign(std::log2(1 + std::abs(coordinate)), coordinate) * slabs_per_doubling;
    return static_cast<std::size_t>(std::clamp(slabs + slab_count / 2.0F, 0.0F, slab_count - 1.0F));
}

float brightest(const Vec3& color) {
    return std::max({color.x, color.y, color.z});
}

float range_of(const LightData& light) {
    return 1 / std::sqrt(light.inverse_range_squared);
}

LightData to_light_data(const Light& light, const Affine<Model, World>& model_to_world,
                        const Point<World>& head, float exposure) {
    LightData data{.color = light.color.rgb() * light.intensity,
                   .direction = normalize(forward_in<Model> * model_to_world).xyz()};
    if (light.type == LightType::directional) return data;
    data.position = (model_to_world.position - head).xyz();
    data.inverse_range_squared = std::max(
        1 / (light.range * light.range), faintest_illuminance / (brightest(data.color) * exposure));
    if (light.type == LightType::spot) {
        data.cone_scale = 1 / std::max(cos(light.inner_cone) - cos(light.outer_cone), 1e-3F);
        data.cone_offset = -cos(light.outer_cone) * data.cone_scale;
    }
    return data;
}

bool reaches(const LightData& light, std::span<const ViewVolume> views) {
    const Point<AroundHead> position(light.position);
    const float range = range_of(light);
    return range > 0 && is_finite(light.position) &&
           std::ranges::any_of(views, [&](const ViewVolume& view) {
               return std::ranges::all_of(
                   view, [&](const auto& plane) { return plane.distance_to(position) >= -range; });
           });
}

}  // namespace

void LightBins::update(const SceneData& scene, const Point<World>& head,
                       std::span<const ViewVolume> views) {
    if (scene.lights.empty() && lights_.empty()) return;
    lights_.clear();
    for (const auto& [node, light] : scene.lights) {
        if (scene.nodes.has(node, Hierarchy::hidden)) continue;
        const LightData data = to_light_data(light, scene.nodes.model_to_world(node), head,
                                             scene.environment.exposure);
        if (reaches(data, views)) lights_.push_back(data);
    }
    if (lights_.size() > max_lights_in_view) {
        std::ranges::nth_element(
            lights_, lights_.begin() + max_lights_in_view, {}, [](const LightData& light) {
                return dot(light.position, light.position) / brightest(light.color);
            });
        lights_.resize(max_lights_in_view);
    }
    fill_slabs();
}

// Each light's bit is flipped where it starts and just past where it ends, and a running
// exclusive-or then fills the slabs between.
void LightBins::fill_slabs() {
    const std::size_t words = words_per_slab();
    slab_bits_.assign((3 * slab_count + 1) * words, 0);
    for (std::size_t i = 0; i < lights_.size(); ++i) {
        const float range = range_of(lights_[i]);
        for (int axis = 0; axis < 3; ++axis) {
            const float at = lights_[i].position[axis];
            for (const std::size_t slab : {slab_of(at - range), slab_of(at + range) + 1}) {
                slab_bits_[(axis * slab_count + slab) * words + i / 32] ^= 1U << i % 32;
            }
        }
    }
    for (std::size_t i = words; i < slab_bits_.size(); ++i) slab_bits_[i] ^= slab_bits_[i - words];
}

}  // namespace vergence::render

#include "render/ggx.hpp"

namespace vergence::render {
namespace {

float alpha_squared(float roughness) {
    return roughness * roughness * roughness * roughness;
}

}  // namespace

Vec3 ggx_half_vector(std::uint32_t index, std::uint32_t count, float roughness) {
    const float golden_angle = pi<> * (3 - std::sqrt(5.0F));
    const float around = golden_angle * static_cast<float>(index);
    const float share = (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
    const float cosine_squared = (1 - share) / (1 + (alpha_squared(roughness) - 1) * share);
    const float sine = std::sqrt(scalar::max(1 - cosine_squared, 0.0F));
    return {sine * std::cos(around), sine * std::sin(around), std::sqrt(cosine_squared)};
}

float ggx_density(float cosine, float roughness) {
    const float spread = cosine * cosine * (alpha_squared(roughness) - 1) + 1;
    return alpha_squared(roughness) / (pi<> * spread * spread);
}

// With h drawn as D cos(h), the light's direction has density D cos(h) / (4 v.h). Each sample of
// D V F cos(l) therefore weighs 4 V F cos(l) v.h / cos(h), and Schlick's F is linear in F0.
Vec2 ggx_albedo(float view_cosine, float roughness) {
    constexpr std::uint32_t samples = 256;
    const float a2 = alpha_squared(roughness);
    const Vec3 v{std::sqrt(1 - view_cosine * view_cosine), 0, view_cosine};
    Vec2 sum;
    for (std::uint32_t i = 0; i < samples; ++i) {
        const Vec3 h = ggx_half_vector(i, samples, roughness);
        const float v_h = dot(v, h);
        const float n_l = 2 * v_h * h.z - v.z;
        if (n_l <= 0) continue;
        const float visibility = 0.5F / (n_l * std::sqrt(a2 + (1 - a2) * v.z * v.z) +
                                         v.z * std::sqrt(a2 + (1 - a2) * n_l * n_l));
        const float grazing = (1 - v_h) * (1 - v_h) * (1 - v_h) * (1 - v_h) * (1 - v_h);
        sum += Vec2{1 - grazing, grazing} * (4 * visibility * n_l * v_h / h.z);
    }
    return sum / samples;
}

}  // namespace vergence::render

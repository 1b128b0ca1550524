// How a surface looks: glTF's metallic-roughness model.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <vergence/image/color.hpp>
#include <vergence/math/units.hpp>
#include <vergence/scene/handles.hpp>

namespace vergence {

enum class Shading : std::uint8_t {
    physical,  ///< Metallic-roughness, lit by everything and tone mapped.
    diffuse,   ///< Base colour times the sun's and the ambient light, and nothing else.
    unlit,     ///< Exactly the base colour.
};

enum class AlphaMode : std::uint8_t { opaque, mask, blend };

/// Coordinates are scaled, then rotated, then offset, as in `KHR_texture_transform`.
struct TextureMap {
    TextureId texture{};
    std::uint8_t uv_set = 0;  ///< 0 or 1.
    Vec2 offset{};
    Angle rotation{};
    Vec2 scale{1, 1};

    friend bool operator==(const TextureMap&, const TextureMap&) = default;
};

/// A compiled custom material, as `vergence_add_material` in CMake makes them.
struct MaterialShader {
    std::span<const std::uint32_t> vertex;
    std::span<const std::uint32_t> seamless_vertex;  ///< For an image that holds one view.
    std::span<const std::uint32_t> fragment;
    std::span<const std::uint32_t> cut_out_fragment;
    std::span<const std::uint32_t> shadow_fragment;
};

struct Material {
    Color base_color{};
    float metallic = 0;
    float roughness = 0.6F;
    Vec3 emissive{};  ///< Linear, and may exceed 1.
    Shading shading = Shading::physical;
    AlphaMode alpha_mode = AlphaMode::opaque;
    float alpha_cutoff = 0.5F;
    bool double_sided = false;

    TextureMap base_color_map{};
    TextureMap metallic_roughness_map{};  ///< Roughness in green, metalness in blue.
    TextureMap normal_map{};
    TextureMap occlusion_map{};
    TextureMap emissive_map{};
    float normal_scale = 1;
    float occlusion_strength = 1;

    const MaterialShader* shader = nullptr;  ///< Must outlive the scene and the renderer.
    Vec4 parameters{};                       ///< For `shader` to use as it likes.
    float displacement = 0;  ///< The furthest that `shader` moves a vertex, in model units.

    friend bool operator==(const Material&, const Material&) = default;
};

inline constexpr std::array material_maps{&Material::base_color_map,
                                          &Material::metallic_roughness_map, &Material::normal_map,
                                          &Material::occlusion_map, &Material::emissive_map};

}  // namespace vergence

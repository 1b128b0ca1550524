#include "gltf/materials.hpp"

#include <algorithm>

namespace vergence::gltf {
namespace {

float read_share(const Element& number, float fallback) {
    return std::clamp(number.number(fallback), 0.0F, 1.0F);
}

Material read_factors(const Element& source) {
    const Element surface = source["pbrMetallicRoughness"];
    const auto base = surface["baseColorFactor"].numbers<4>({1, 1, 1, 1});
    const auto glow = source["emissiveFactor"].numbers<3>({0, 0, 0});
    const Element strength =
        source.extension("KHR_materials_emissive_strength")["emissiveStrength"];
    const Vec3 emissive = max(Vec3{glow[0], glow[1], glow[2]}, {}) * strength.number_from_zero(1);
    if (!is_finite(emissive)) source.invalid("its emission is not finite");
    constexpr AlphaMode alpha_modes[] = {AlphaMode::opaque, AlphaMode::mask, AlphaMode::blend};
    return {
        .base_color = {base[0], base[1], base[2], base[3]},
        .metallic = read_share(surface["metallicFactor"], 1),
        .roughness = read_share(surface["roughnessFactor"], 1),
        .emissive = emissive,
        .shading = source.extension("KHR_materials_unlit") ? Shading::unlit : Shading::physical,
        .alpha_mode = alpha_modes[source["alphaMode"].choice({"OPAQUE", "MASK", "BLEND"})],
        .alpha_cutoff = source["alphaCutoff"].number_from_zero(0.5F),
        .double_sided = source["doubleSided"].boolean(),
        .normal_scale = source["normalTexture"]["scale"].number(1),
        .occlusion_strength = read_share(source["occlusionTexture"]["strength"], 1),
    };
}

Element texture_transform_of(const Element& map) {
    return map.extension("KHR_texture_transform");
}

std::size_t uv_set_of(const Element& map) {
    return texture_transform_of(map)["texCoord"].whole_number(map["texCoord"].whole_number());
}

}  // namespace

Materials::Materials(Document& document, Prefab& prefab, Textures& textures)
    : document_(document),
      prefab_(prefab),
      textures_(textures),
      sources_(document.root()["materials"].items()),
      added_(sources_.size() + 1) {}

const AddedMaterial& Materials::add(const Element& index) {
    const std::size_t place = index ? index.index(sources_.size(), "materials") : sources_.size();
    AddedMaterial& added = added_[place];
    if (added.index != no_part) return added;
    const Element source = index ? sources_[place] : Element();
    const Element surface = source["pbrMetallicRoughness"];
    PrefabMaterial result{read_factors(source)};
    added.uv_sets =
        read_maps({surface["baseColorTexture"], surface["metallicRoughnessTexture"],
                   source["normalTexture"], source["occlusionTexture"], source["emissiveTexture"]},
                  result);
    added.index = static_cast<std::uint32_t>(prefab_.materials.size());
    prefab_.materials.push_back(result);
    return added;
}

UvSets Materials::read_maps(const std::array<Element, material_maps.size()>& maps,
                            PrefabMaterial& result) {
    // A mesh holds two sets. Those past the second take the place of one that no map uses.
    UvSets sets{0, 1};
    std::array<bool, 2> is_taken{};
    for (const Element& map : maps) {
        if (map && uv_set_of(map) < 2) is_taken[uv_set_of(map)] = true;
    }
    for (std::size_t i = 0; i < maps.size(); ++i) {
        if (!maps[i]) continue;
        const std::size_t set = uv_set_of(maps[i]);
        auto slot = static_cast<std::size_t>(std::ranges::find(sets, set) - sets.begin());
        if (slot == sets.size()) {
            slot = is_taken[0] ? 1 : 0;
            if (is_taken[slot]) {
                document_.warn_once(
                    "maps on a material's third set of texture coordinates are left out");
                continue;
            }
            sets[slot] = set;
            is_taken[slot] = true;
        }
        const Element transform = texture_transform_of(maps[i]);
        const auto offset = transform["offset"].numbers<2>({0, 0});
        const auto scale = transform["scale"].numbers<2>({1, 1});
        result.material.*material_maps[i] = {.uv_set = static_cast<std::uint8_t>(slot),
                                             .offset = {offset[0], offset[1]},
                                             .rotation = radians(transform["rotation"].number()),
                                             .scale = {scale[0], scale[1]}};
        result.textures[i] = textures_.add(maps[i].at("index"));
    }
    return sets;
}

}  // namespace vergence::gltf

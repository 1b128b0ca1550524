// Materials, with KHR_materials_unlit, KHR_materials_emissive_strength and KHR_texture_transform.
#pragma once

#include "gltf/primitive.hpp"
#include "gltf/textures.hpp"

namespace vergence::gltf {

struct AddedMaterial {
    std::uint32_t index = no_part;
    UvSets uv_sets{0, 1};
};

/// Adds a file's materials to a prefab as they are asked for.
class Materials {
public:
    Materials(Document& document, Prefab& prefab, Textures& textures);

    /// The material that `index` names, or glTF's default one if `index` is absent.
    const AddedMaterial& add(const Element& index);

private:
    UvSets read_maps(const std::array<Element, material_maps.size()>& maps, PrefabMaterial& result);

    Document& document_;
    Prefab& prefab_;
    Textures& textures_;
    std::vector<Element> sources_;
    std::vector<AddedMaterial> added_;  ///< The default is last.
};

}  // namespace vergence::gltf

#include "gltf/meshes.hpp"

namespace vergence::gltf {

Meshes::Meshes(Document& document, Prefab& prefab, Materials& materials)
    : document_(document),
      prefab_(prefab),
      materials_(materials),
      sources_(document.root()["meshes"].items()),
      added_(sources_.size()) {}

const AddedMesh& Meshes::add(const Element& index) {
    const std::uint32_t place = index.index(sources_.size(), "meshes");
    if (added_[place]) return *added_[place];
    AddedMesh mesh;
    for (const Element& primitive : sources_[place].at("primitives").items()) {
        const std::size_t targets = primitive["targets"].items().size();
        if (targets > max_morph_targets) {
            primitive.refuse(ErrorCode::over_limit,
                             fmt::format("it has {} morph targets, and the limit is {}", targets,
                                         max_morph_targets));
        }
        if (targets > mesh.morph_weights.size()) mesh.morph_weights.resize(targets);

        const AddedMaterial& material = materials_.add(primitive["material"]);
        auto identity = identify_geometry(document_, primitive, material.uv_sets);
        if (identity.empty()) continue;
        const auto [entry, is_new] = by_identity_.try_emplace(
            std::move(identity), static_cast<std::uint32_t>(pending_.size()));
        if (is_new) pending_.push_back({primitive, material.uv_sets});
        if (prefab_.materials[material.index].material.alpha_mode == AlphaMode::blend) {
            pending_[entry->second].keeps_order = true;
        }
        mesh.parts.push_back({entry->second, material.index,
                              static_cast<bool>(primitive["attributes"]["JOINTS_0"])});
    }
    if (!mesh.morph_weights.empty()) sources_[place]["weights"].read_numbers(mesh.morph_weights);
    return added_[place].emplace(std::move(mesh));
}

}  // namespace vergence::gltf

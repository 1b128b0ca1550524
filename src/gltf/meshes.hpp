// glTF's meshes, each a list of primitives with their materials.
#pragma once

#include "gltf/materials.hpp"

namespace vergence::gltf {

struct AddedMesh {
    struct Part {
        std::uint32_t mesh = no_part;
        std::uint32_t material = no_part;
        bool has_joints = false;
    };
    std::vector<Part> parts;
    std::vector<float> morph_weights;
};

/// What fills the prefab's mesh at the same place.
struct PendingMesh {
    Element primitive;
    UvSets uv_sets;
    /// Blended triangles are drawn in the order that their author gave them.
    bool keeps_order = false;
};

/// Gives a file's meshes their places in a prefab as they are asked for.
class Meshes {
public:
    Meshes(Document& document, Prefab& prefab, Materials& materials);

    const AddedMesh& add(const Element& index);
    const std::vector<PendingMesh>& pending_meshes() const { return pending_; }

private:
    Document& document_;
    Prefab& prefab_;
    Materials& materials_;
    std::vector<Element> sources_;
    std::vector<std::optional<AddedMesh>> added_;
    std::map<std::vector<std::size_t>, std::uint32_t> by_identity_;
    std::vector<PendingMesh> pending_;
};

}  // namespace vergence::gltf

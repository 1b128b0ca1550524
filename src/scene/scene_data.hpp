// What a Scene holds, as the renderer reads it.
#pragma once

#include <map>
#include <unordered_map>

#include "scene/hierarchy.hpp"

namespace vergence {

/// Indices of what a node shows.
struct Appearance {
    std::uint32_t mesh = no_index;
    std::uint32_t material = 0;  ///< The first is the plain white one.
};

struct Deformation {
    std::uint32_t skin = no_index;
    std::vector<float> morph_weights;
};

struct SceneData {
    SceneData();

    /// Brings the world transforms and the lists of changes up to date for one reader. `ticket` is
    /// what `finish_reading` last gave that reader. If another has read since, or this is another
    /// scene, the result is false and the lists name everything.
    bool start_reading(std::uint64_t ticket);
    std::uint64_t finish_reading();

    /// Starts loading all of a node at once, where each part would otherwise wait for the last.
    void prefetch(std::uint32_t node) const;

    /// So that adding that many copies no array.
    void reserve_nodes(std::size_t more);

    void drop_mesh(std::uint32_t index);
    void drop_texture(std::uint32_t index);
    void drop_material(std::uint32_t index);
    void drop_skin(std::uint32_t index);

    /// It starts at random, and so do generations, to catch the handles of another scene.
    std::uint64_t revision;
    Hierarchy nodes;
    std::vector<Appearance> appearances;

    // What few nodes have, by node index.
    std::unordered_map<std::uint32_t, std::string> names;
    std::unordered_map<std::uint32_t, Deformation> deformations;
    std::map<std::uint32_t, Light> lights;
    std::map<std::uint32_t, Color> highlights;

    AssetPool<std::shared_ptr<const PreparedMesh>, MeshId> meshes;
    AssetPool<Texture, TextureId> textures;
    AssetPool<Material, MaterialId> materials;
    AssetPool<Skin, SkinId> skins;
    std::unordered_map<const PreparedMesh*, std::uint32_t> mesh_indices;
    std::unordered_multimap<const Image*, std::uint32_t> texture_indices;

    Environment environment;
    Overlays overlays;
};

}  // namespace vergence

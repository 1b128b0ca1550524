// A model that belongs to no scene: what a file loads into, and `Scene::add` takes.
#pragma once

#include <vergence/scene/animation.hpp>
#include <vergence/scene/scene.hpp>

namespace vergence {

/// The parts of a prefab name each other by their places in its arrays. This names nothing.
inline constexpr std::uint32_t no_part = 0xFFFFFFFF;

struct PrefabNode {
    std::string name{};
    std::uint32_t parent = no_part;  ///< An earlier node.
    Placement<Model, Parent> placement{};
    std::uint32_t mesh = no_part;
    std::uint32_t material = no_part;
    std::uint32_t skin = no_part;
    std::uint32_t light = no_part;
    std::vector<float> morph_weights{};
};

struct PrefabMaterial {
    Material material{};
    /// For each of `material_maps`, the texture that it gets in a scene.
    std::array<std::uint32_t, material_maps.size()> textures{no_part, no_part, no_part, no_part,
                                                             no_part};
};

struct PrefabSkin {
    std::vector<std::uint32_t> joints{};
    std::vector<Affine<Model, Model>> mesh_to_joint{};
};

/// Plain data, which any thread may build. Its copies and instances share vertices, pixels and
/// keys.
struct Prefab {
    std::string name{};  ///< Given to the root of each instance.
    std::vector<PrefabNode> nodes{};
    std::vector<std::shared_ptr<const PreparedMesh>> meshes{};
    std::vector<Texture> textures{};
    std::vector<PrefabMaterial> materials{};
    std::vector<PrefabSkin> skins{};
    std::vector<Light> lights{};
    std::vector<std::shared_ptr<const AnimationClip>> animations{};
};

/// A prefab in a scene. Move or remove `root` to move or remove it all.
struct PrefabInstance {
    Node root{};
    std::vector<Node> nodes{};  ///< One for each of the prefab's.
    std::vector<std::shared_ptr<const AnimationClip>> animations{};
};

/// Adds a prefab over several frames, so that none of them is late. Its nodes show as they arrive.
/// The scene and the prefab must stay where they are until it is done.
class PrefabAddition {
public:
    PrefabAddition(Scene& scene, const Prefab& prefab, Node parent = {});

    /// Adds about `effort` nodes, and gives the instance, once, when that was the last of them. If
    /// it throws, all are removed.
    std::optional<PrefabInstance> advance(std::size_t effort = 1500);

    /// Until it is done. Remove this to give up.
    Node root() const { return instance_.root; }

private:
    void add_nodes(std::size_t effort);

    Scene* scene_;
    const Prefab* prefab_;
    PrefabInstance instance_;
    std::vector<MeshId> meshes_;
    std::vector<MaterialId> materials_;
};

/// What a prefab draws, counting a mesh once for each node that shows it.
struct PrefabMeasures {
    std::uint64_t triangles = 0;
    std::uint64_t lines = 0;
    std::uint64_t points = 0;
    /// The exact box of the vertices drawn, with skins and morph weights applied.
    Box<Model> bounds{};
};

PrefabMeasures measure(const Prefab& prefab);

/// Throws `bad_argument` for an index that names nothing. `Scene::add` and `measure` do the same.
void check_prefab(const Prefab& prefab);

}  // namespace vergence

#include <vergence/scene/prefab.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

/// The references that building an instance holds. Once they go, only its nodes hold the assets.
template <class Id>
class HeldAssets {
public:
    explicit HeldAssets(Scene& scene) : scene_(scene) {}
    HeldAssets(const HeldAssets&) = delete;
    HeldAssets& operator=(const HeldAssets&) = delete;
    ~HeldAssets() {
        for (const Id id : ids_) scene_.release(id);
    }

    template <class Asset>
    void add(Asset&& asset) {
        ids_.push_back(scene_.add(std::forward<Asset>(asset)));
    }
    Id operator[](std::uint32_t index) const { return index == no_part ? Id{} : ids_[index]; }

private:
    Scene& scene_;
    std::vector<Id> ids_;
};

void add_prefab_nodes(Scene& scene, const Prefab& prefab, PrefabInstance& instance) {
    HeldAssets<MeshId> meshes(scene);
    HeldAssets<TextureId> textures(scene);
    HeldAssets<MaterialId> materials(scene);
    HeldAssets<SkinId> skins(scene);
    for (const auto& mesh : prefab.meshes) meshes.add(mesh);
    for (const Texture& texture : prefab.textures) textures.add(texture);
    for (auto [material, maps] : prefab.materials) {
        for (std::size_t i = 0; i < maps.size(); ++i) {
            (material.*material_maps[i]).texture = textures[maps[i]];
        }
        materials.add(material);
    }

    std::vector<Node>& nodes = instance.nodes;
    nodes.reserve(prefab.nodes.size());
    for (const PrefabNode& node : prefab.nodes) {
        nodes.push_back(
            scene.add_node({.mesh = meshes[node.mesh],
                            .material = materials[node.material],
                            .position = node.placement.position,
                            .rotation = node.placement.rotation,
                            .scale = node.placement.scale,
                            .parent = node.parent == no_part ? instance.root : nodes[node.parent],
                            .name = node.name}));
        if (node.light != no_part) scene.set_light(nodes.back(), prefab.lights[node.light]);
        if (!node.morph_weights.empty()) scene.set_morph_weights(nodes.back(), node.morph_weights);
    }

    for (const PrefabSkin& source : prefab.skins) {
        Skin skin{.mesh_to_joint = source.mesh_to_joint};
        for (const std::uint32_t joint : source.joints) skin.joints.push_back(nodes[joint]);
        skins.add(std::move(skin));
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (const SkinId skin = skins[prefab.nodes[i].skin]) scene.set_skin(nodes[i], skin);
    }
}

void check_reference(const char* owner, std::size_t position, const char* part, std::uint32_t index,
                     std::size_t count) {
    if (index < count) return;
    fail(ErrorCode::bad_argument, "{} {} of a prefab names {} {}, but there are only {} to name",
         owner, position, part, index, count);
}

void check_prefab_node(const Prefab& prefab, std::size_t position) {
    const auto check_part = [&](const char* part, std::uint32_t index, std::size_t count) {
        if (index != no_part) check_reference("node", position, part, index, count);
    };
    const PrefabNode& node = prefab.nodes[position];
    check_part("parent", node.parent, position);
    check_part("mesh", node.mesh, prefab.meshes.size());
    check_part("material", node.material, prefab.materials.size());
    check_part("skin", node.skin, prefab.skins.size());
    check_part("light", node.light, prefab.lights.size());
    if (node.mesh == no_part || node.skin == no_part) return;
    if (const std::uint32_t joints = prefab.meshes[node.mesh]->joint_count(); joints > 0) {
        check_part("joint", joints - 1, prefab.skins[node.skin].joints.size());
    }
}

}  // namespace

void check_prefab(const Prefab& prefab) {
    for (const auto& mesh : prefab.meshes) {
        if (!mesh) fail(ErrorCode::bad_argument, "a prefab has a null mesh");
    }
    for (std::size_t i = 0; i < prefab.nodes.size(); ++i) check_prefab_node(prefab, i);
    for (std::size_t i = 0; i < prefab.materials.size(); ++i) {
        for (const std::uint32_t texture : prefab.materials[i].textures) {
            if (texture == no_part) continue;
            check_reference("material", i, "texture", texture, prefab.textures.size());
        }
    }
    for (std::size_t i = 0; i < prefab.skins.size(); ++i) {
        for (std::uint32_t joint = 0; const std::uint32_t node : prefab.skins[i].joints) {
            check_reference("skin", i, "node", node, prefab.nodes.size());
            check_reference("skin", i, "matrix", joint++, prefab.skins[i].mesh_to_joint.size());
        }
    }
}

PrefabInstance Scene::add(const Prefab& prefab, Node parent) {
    check_prefab(prefab);
    PrefabInstance instance{.animations = prefab.animations};
    instance.root = add_node({.parent = parent, .name = prefab.name});
    try {
        add_prefab_nodes(*this, prefab, instance);
    } catch (...) {
        remove(instance.root);
        throw;
    }
    return instance;
}

}  // namespace vergence

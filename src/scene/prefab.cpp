#include <vergence/scene/prefab.hpp>

#include "core/fail.hpp"
#include "scene/scene_data.hpp"

namespace vergence {
namespace {

// A new mesh or material costs a frame about as much as this many nodes.
constexpr std::size_t asset_cost = 16;

/// An asset that was added only for a node to use. Once this goes, only nodes hold it.
template <class Id>
class Lent {
public:
    explicit Lent(Scene& scene) : scene_(scene) {}
    Lent(const Lent&) = delete;
    Lent& operator=(const Lent&) = delete;
    ~Lent() {
        for (const Id id : ids_) scene_.release(id);
    }

    template <class Asset>
    Id add(Asset&& asset) {
        return ids_.emplace_back(scene_.add(std::forward<Asset>(asset)));
    }
    std::size_t count() const { return ids_.size(); }

private:
    Scene& scene_;
    std::vector<Id> ids_;
};

void add_skins(Scene& scene, const Prefab& prefab, const std::vector<Node>& nodes) {
    if (prefab.skins.empty()) return;
    Lent<SkinId> lent(scene);
    std::vector<SkinId> skins;
    for (const PrefabSkin& source : prefab.skins) {
        Skin skin{.mesh_to_joint = source.mesh_to_joint};
        for (const std::uint32_t joint : source.joints) skin.joints.push_back(nodes[joint]);
        skins.push_back(lent.add(std::move(skin)));
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (prefab.nodes[i].skin != no_part) scene.set_skin(nodes[i], skins[prefab.nodes[i].skin]);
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

void check_prefab_assets(const Prefab& prefab) {
    for (const auto& mesh : prefab.meshes) {
        if (!mesh) fail(ErrorCode::bad_argument, "a prefab has a null mesh");
    }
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

}  // namespace

void check_prefab(const Prefab& prefab) {
    check_prefab_assets(prefab);
    for (std::size_t i = 0; i < prefab.nodes.size(); ++i) check_prefab_node(prefab, i);
}

PrefabAddition::PrefabAddition(Scene& scene, const Prefab& prefab, Node parent)
    : scene_(&scene),
      prefab_(&prefab),
      instance_{.animations = prefab.animations},
      meshes_(prefab.meshes.size()),
      materials_(prefab.materials.size()) {
    check_prefab_assets(prefab);
    instance_.nodes.reserve(prefab.nodes.size());
    scene.data().reserve_nodes(prefab.nodes.size() + 1);
    instance_.root = scene.add_node({.parent = parent, .name = prefab.name});
}

void PrefabAddition::add_nodes(std::size_t effort) {
    Scene& scene = *scene_;
    Lent<MeshId> meshes(scene);
    Lent<TextureId> textures(scene);
    Lent<MaterialId> materials(scene);
    const auto mesh_for = [&](std::uint32_t index) {
        if (index == no_part) return MeshId{};
        if (scene.data().meshes.contains(meshes_[index])) return meshes_[index];
        return meshes_[index] = meshes.add(prefab_->meshes[index]);
    };
    const auto material_for = [&](std::uint32_t index) {
        if (index == no_part) return MaterialId{};
        if (scene.data().materials.contains(materials_[index])) return materials_[index];
        auto [material, maps] = prefab_->materials[index];
        for (std::size_t i = 0; i < maps.size(); ++i) {
            (material.*material_maps[i]).texture =
                maps[i] == no_part ? TextureId{} : textures.add(prefab_->textures[maps[i]]);
        }
        return materials_[index] = materials.add(material);
    };
    std::vector<Node>& nodes = instance_.nodes;
    for (std::size_t added = 0; nodes.size() < prefab_->nodes.size() &&
                                added + asset_cost * (meshes.count() + materials.count()) < effort;
         ++added) {
        check_prefab_node(*prefab_, nodes.size());
        const PrefabNode& node = prefab_->nodes[nodes.size()];
        nodes.push_back(scene.add_node(
            {mesh_for(node.mesh), material_for(node.material), node.placement.position,
             node.placement.rotation, node.placement.scale,
             node.parent == no_part ? instance_.root : nodes[node.parent], node.name}));
        if (node.light != no_part) scene.set_light(nodes.back(), prefab_->lights[node.light]);
        if (!node.morph_weights.empty()) scene.set_morph_weights(nodes.back(), node.morph_weights);
    }
}

std::optional<PrefabInstance> PrefabAddition::advance(std::size_t effort) {
    if (!instance_.root) return std::nullopt;
    try {
        add_nodes(effort);
        if (instance_.nodes.size() < prefab_->nodes.size()) return std::nullopt;
        add_skins(*scene_, *prefab_, instance_.nodes);
    } catch (...) {
        const Node root = std::exchange(instance_.root, {});
        if (scene_->contains(root)) scene_->remove(root);
        throw;
    }
    return std::exchange(instance_, {});
}

PrefabInstance Scene::add(const Prefab& prefab, Node parent) {
    return PrefabAddition(*this, prefab, parent).advance(SIZE_MAX).value();
}

}  // namespace vergence

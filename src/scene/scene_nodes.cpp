// Making, finding and removing a scene's nodes, and choosing what they show.
#include "core/fail.hpp"
#include "scene/scene_data.hpp"

namespace vergence {
namespace {

template <class Map, class Value>
void set_or_erase(Map& map, std::uint32_t index, const std::optional<Value>& value) {
    if (value) {
        map[index] = *value;
    } else {
        map.erase(index);
    }
}

void remove_leaf(SceneData& scene, std::uint32_t index) {
    const Appearance shown = std::exchange(scene.appearances[index], {});
    scene.drop_mesh(shown.mesh);
    scene.drop_material(shown.material);
    if (auto deformation = scene.deformations.extract(index)) {
        scene.drop_skin(deformation.mapped().skin);
    }
    if (!scene.names.empty()) scene.names.erase(index);
    if (!scene.lights.empty()) scene.lights.erase(index);
    if (scene.nodes.has(index, Hierarchy::highlighted)) scene.highlights.erase(index);
    scene.nodes.remove(index);
}

}  // namespace

Node Scene::add_node(const NodeDescription& description) {
    SceneData& scene = *data_;
    Appearance shown;
    if (description.mesh) shown.mesh = scene.meshes.index_of(description.mesh);
    if (description.material) shown.material = scene.materials.index_of(description.material);
    const std::uint32_t index =
        scene.nodes.add(scene.nodes.index_or_none(description.parent),
                        {description.position, description.rotation, description.scale});
    scene.appearances.resize(scene.nodes.capacity());
    scene.appearances[index] = shown;
    if (description.mesh) scene.meshes.retain(shown.mesh);
    scene.materials.retain(shown.material);
    if (!description.name.empty()) scene.names[index] = description.name;
    return scene.nodes.node(index);
}

void Scene::remove(Node node) {
    const Hierarchy& nodes = data_->nodes;
    if (node.index < nodes.capacity()) data_->prefetch(node.index);
    const std::uint32_t root = nodes.index_of(node);
    for (std::uint32_t index = root;;) {
        while (nodes.has(index, Hierarchy::has_children)) index = nodes.first_child(index);
        const std::uint32_t above = nodes.parent(index);
        remove_leaf(*data_, index);
        if (index == root) return;
        index = above;
    }
}

bool Scene::contains(Node node) const {
    return data_->nodes.contains(node);
}

std::size_t Scene::node_count() const {
    return data_->nodes.count();
}

void Scene::set_parent(Node node, Node parent) {
    data_->nodes.set_parent(data_->nodes.index_of(node), data_->nodes.index_or_none(parent));
}

Node Scene::parent(Node node) const {
    return data_->nodes.node(data_->nodes.parent(data_->nodes.index_of(node)));
}

std::vector<Node> Scene::children(Node node) const {
    const Hierarchy& nodes = data_->nodes;
    std::vector<Node> found;
    std::uint32_t child = nodes.first_child(nodes.index_or_none(node));
    for (; child != no_index; child = nodes.next_sibling(child)) found.push_back(nodes.node(child));
    return found;
}

std::string_view Scene::name(Node node) const {
    const auto entry = data_->names.find(data_->nodes.index_of(node));
    return entry == data_->names.end() ? std::string_view() : entry->second;
}

Node Scene::find(std::string_view wanted, Node root) const {
    Node found;
    data_->nodes.walk(data_->nodes.index_or_none(root), [&](std::uint32_t index) {
        if (!found && name(data_->nodes.node(index)) == wanted) found = data_->nodes.node(index);
        return !found;
    });
    return found;
}

void Scene::set_enabled(Node node, bool enabled) {
    data_->nodes.set_inherited(data_->nodes.index_of(node), Hierarchy::disabled, !enabled);
}

bool Scene::is_enabled(Node node) const {
    return !data_->nodes.has(data_->nodes.index_of(node), Hierarchy::disabled);
}

MeshId Scene::mesh_of(Node node) const {
    const std::uint32_t mesh = data_->appearances[data_->nodes.index_of(node)].mesh;
    return mesh == no_index ? MeshId{} : data_->meshes.id(mesh);
}

MaterialId Scene::material_of(Node node) const {
    const std::uint32_t material = data_->appearances[data_->nodes.index_of(node)].material;
    return material == 0 ? MaterialId{} : data_->materials.id(material);
}

void Scene::set_mesh(Node node, MeshId mesh) {
    const std::uint32_t index = data_->nodes.index_of(node);
    if (mesh) data_->meshes.retain(data_->meshes.index_of(mesh));
    data_->drop_mesh(std::exchange(data_->appearances[index].mesh, mesh ? mesh.index : no_index));
    data_->nodes.mark_restyled(index);
}

void Scene::set_material(Node node, MaterialId material) {
    const std::uint32_t index = data_->nodes.index_of(node);
    const std::uint32_t chosen = material ? data_->materials.index_of(material) : 0;
    data_->materials.retain(chosen);
    data_->drop_material(std::exchange(data_->appearances[index].material, chosen));
    data_->nodes.mark_restyled(index);
}

void Scene::set_skin(Node node, SkinId skin) {
    const std::uint32_t index = data_->nodes.index_of(node);
    if (skin) data_->skins.retain(data_->skins.index_of(skin));
    data_->drop_skin(std::exchange(data_->deformations[index].skin, skin ? skin.index : no_index));
    data_->nodes.mark_restyled(index);
}

void Scene::set_morph_weights(Node node, std::span<const float> weights) {
    const std::uint32_t index = data_->nodes.index_of(node);
    std::vector<float>& stored = data_->deformations[index].morph_weights;
    if (stored.size() != weights.size()) data_->nodes.mark_restyled(index);
    stored.assign(weights.begin(), weights.end());
    data_->nodes.edit_pose(index);  // Its shape has moved, which is all the renderer needs.
}

std::span<const float> Scene::morph_weights(Node node) const {
    const auto entry = data_->deformations.find(data_->nodes.index_of(node));
    if (entry == data_->deformations.end()) return {};
    return entry->second.morph_weights;
}

void Scene::set_light(Node node, const std::optional<Light>& light) {
    if (light &&
        !(light->intensity >= 0 && light->range > 0 && light->inner_cone <= light->outer_cone)) {
        fail(ErrorCode::bad_argument,
             "a light needs an intensity of 0 or more, a range above 0 and its inner cone within "
             "its outer one");
    }
    set_or_erase(data_->lights, data_->nodes.index_of(node), light);
}

void Scene::set_billboard(Node node, Billboard billboard) {
    data_->nodes.set_billboard(data_->nodes.index_of(node), billboard);
}

void Scene::set_highlight(Node node, const std::optional<Color>& color) {
    set_or_erase(data_->highlights, data_->nodes.index_of(node), color);
    data_->nodes.set_inherited(node.index, Hierarchy::highlighted, color.has_value());
}

}  // namespace vergence

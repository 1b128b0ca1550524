// Moving a scene's nodes, and asking where they are.
#include "core/fail.hpp"
#include "scene/scene_data.hpp"

namespace vergence {
namespace {

inline Pose<Model, Parent>& pose_to_edit(Hierarchy& nodes, Node node) {
    return nodes.edit_pose(nodes.index_of(node));
}

}  // namespace

Placement<Model, Parent> Scene::placement(Node node) const {
    return data_->nodes.placement(data_->nodes.index_of(node));
}

void Scene::set_placement(Node node, const Placement<Model, Parent>& placement) {
    data_->nodes.set_placement(data_->nodes.index_of(node), placement);
}

void Scene::set_pose(Node node, const Pose<Model, Parent>& pose) {
    pose_to_edit(data_->nodes, node) = pose;
}

void Scene::set_position(Node node, const Point<Parent>& position) {
    pose_to_edit(data_->nodes, node).position = position;
}

void Scene::set_rotation(Node node, const Quat& rotation) {
    pose_to_edit(data_->nodes, node).rotation = rotation;
}

void Scene::set_scale(Node node, const Vec3& scale) {
    data_->nodes.set_scale(data_->nodes.index_of(node), scale);
}

void Scene::set_poses(std::span<const Node> nodes, std::span<const Pose<Model, Parent>> poses) {
    if (nodes.size() != poses.size()) {
        fail(ErrorCode::bad_argument, "{} nodes were given {} poses", nodes.size(), poses.size());
    }
    data_->nodes.set_poses(nodes, poses.data());
}

Affine<Model, World> Scene::model_to_world(Node node) const {
    const std::uint32_t index = data_->nodes.index_of(node);
    data_->nodes.update();
    return data_->nodes.model_to_world(index);
}

void Scene::set_world_pose(Node node, const Pose<Model, World>& pose) {
    const Node above = parent(node);
    if (!above) {
        set_pose(node, relabel<Model, Parent>(pose));
        return;
    }
    const auto parent_to_world = relabel<Parent, World>(model_to_world(above));
    set_pose(node, {pose.position * inverse(parent_to_world),
                    normalize(inverse(decompose(parent_to_world).rotation) * pose.rotation)});
}

Box<World> Scene::bounds(Node root) const {
    Hierarchy& nodes = data_->nodes;
    nodes.update();
    Box<World> all;
    nodes.walk(nodes.index_or_none(root), [&](std::uint32_t index) {
        if (nodes.has(index, Hierarchy::hidden)) return false;
        const std::uint32_t mesh = data_->appearances[index].mesh;
        if (mesh == no_index || data_->meshes[mesh]->box().is_empty()) return true;
        const auto [low, high] = data_->meshes[mesh]->box();
        const auto to_world = nodes.model_to_world(index);
        for (int corner = 0; corner < 8; ++corner) {
            const Point<Model> point{(corner & 1 ? high : low).x, (corner & 2 ? high : low).y,
                                     (corner & 4 ? high : low).z};
            all.include(point * to_world);
        }
        return true;
    });
    return all;
}

}  // namespace vergence

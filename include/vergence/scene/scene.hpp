// A hierarchy of nodes, and the assets that they show.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <vergence/math/products.hpp>
#include <vergence/scene/handles.hpp>
#include <vergence/scene/light.hpp>
#include <vergence/scene/material.hpp>
#include <vergence/scene/mesh.hpp>
#include <vergence/scene/overlays.hpp>
#include <vergence/scene/texture.hpp>

namespace vergence {

struct Prefab;
struct PrefabInstance;
struct SceneData;

struct NodeDescription {
    MeshId mesh{};
    MaterialId material{};  ///< Without one, a mesh is plain white.
    Point<Parent> position{};
    Quat rotation{};
    Vec3 scale{1, 1, 1};
    Node parent{};
    std::string name{};
};

/// Joints move a skinned mesh's vertices; the transform of the node that shows it is ignored.
struct Skin {
    std::vector<Node> joints{};
    /// For each joint, from the mesh to that joint in the bind pose.
    std::vector<Affine<Model, Model>> mesh_to_joint{};
};

/// How a node turns itself so that its -Y side faces the head.
enum class Billboard : std::uint8_t { none, upright, facing };

/// Owns everything on the CPU; a renderer only caches it. Changes cost in proportion to what
/// changed. Use it from one thread at a time, its const functions too. A handle that is null or
/// stale throws `stale_handle`.
class Scene {
public:
    Scene();
    Scene(Scene&&) noexcept;
    Scene& operator=(Scene&&) noexcept;
    ~Scene();

    // Assets. Adding the same prepared mesh, or an equal texture, again gives the same
    // handle. An asset lives until each addition is released and nothing in the scene uses it.

    MeshId add(Mesh mesh);
    MeshId add(std::shared_ptr<const PreparedMesh> mesh);
    TextureId add(const Texture& texture);
    MaterialId add(const Material& material);
    SkinId add(Skin skin);
    void replace(MeshId id, Mesh mesh);
    void replace(TextureId id, const Texture& texture);
    void replace(MaterialId id, const Material& material);
    void release(MeshId id);
    void release(TextureId id);
    void release(MaterialId id);
    void release(SkinId id);
    const PreparedMesh& mesh(MeshId id) const;
    const Texture& texture(TextureId id) const;
    const Material& material(MaterialId id) const;

    // The hierarchy.

    Node add_node(const NodeDescription& description = {});
    /// Copies the prefab's nodes under one new node. Its assets go when those nodes do.
    PrefabInstance add(const Prefab& prefab, Node parent = {});
    /// Removes the node and everything under it.
    void remove(Node node);
    bool contains(Node node) const;
    std::size_t node_count() const;
    /// Keeps the node's placement, which is now relative to `parent`, or to the world if null.
    void set_parent(Node node, Node parent);
    Node parent(Node node) const;
    /// In the order they were attached. Null gives the nodes that have no parent.
    std::vector<Node> children(Node node = {}) const;
    std::string_view name(Node node) const;
    /// The first node of that name, depth first, under `root` or anywhere. Null if there is none.
    Node find(std::string_view name, Node root = {}) const;

    // Transforms. Rotations must have unit length.

    Placement<Model, Parent> placement(Node node) const;
    void set_placement(Node node, const Placement<Model, Parent>& placement);
    void set_pose(Node node, const Pose<Model, Parent>& pose);
    void set_position(Node node, const Point<Parent>& position);
    void set_rotation(Node node, const Quat& rotation);
    void set_scale(Node node, const Vec3& scale);
    /// `set_pose` for many nodes. If it refuses one, none has moved.
    void set_poses(std::span<const Node> nodes, std::span<const Pose<Model, Parent>> poses);
    Affine<Model, World> model_to_world(Node node) const;
    /// Moves the node within its parent so that it ends up at `pose`. Its scale stays.
    void set_world_pose(Node node, const Pose<Model, World>& pose);
    /// Encloses the enabled meshes at and under `root`, or everywhere, in their rest pose.
    Box<World> bounds(Node root = {}) const;

    // What a node shows.

    /// A disabled node hides everything under it too.
    void set_enabled(Node node, bool enabled);
    bool is_enabled(Node node) const;
    MeshId mesh_of(Node node) const;
    MaterialId material_of(Node node) const;
    void set_mesh(Node node, MeshId mesh);
    void set_material(Node node, MaterialId material);
    void set_skin(Node node, SkinId skin);
    void set_morph_weights(Node node, std::span<const float> weights);
    std::span<const float> morph_weights(Node node) const;
    void set_light(Node node, const std::optional<Light>& light);
    void set_billboard(Node node, Billboard billboard);
    /// Outlines the meshes at and under the node.
    void set_highlight(Node node, const std::optional<Color>& color);

    Environment& environment();
    const Environment& environment() const;
    Overlays& overlays();
    const Overlays& overlays() const;

    /// For the renderer.
    SceneData& data() const { return *data_; }

private:
    std::unique_ptr<SceneData> data_;
};

}  // namespace vergence

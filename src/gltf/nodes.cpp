#include "gltf/nodes.hpp"

#include <algorithm>

#include "gltf/limits.hpp"
#include "gltf/node_transform.hpp"

namespace vergence::gltf {
namespace {

constexpr std::string_view lights_extension = "KHR_lights_punctual";

/// The change of axes takes a glTF light's -Z to our +Y, so its node needs no further turn.
Light read_light(const Element& source) {
    constexpr LightType types[] = {LightType::point, LightType::spot, LightType::directional};
    const auto color = source["color"].numbers<3>({1, 1, 1});
    const float range = source["range"].number_from_zero(0);
    const Element spot = source["spot"];
    const float outer = std::min(spot["outerConeAngle"].number_from_zero(pi<> / 4), pi<> / 2);
    return {.type = types[source.at("type").choice({"point", "spot", "directional"})],
            .color = {color[0], color[1], color[2]},
            .intensity = source["intensity"].number_from_zero(1),
            .range = range > 0 ? range : infinity<>,
            .inner_cone = radians(std::min(spot["innerConeAngle"].number_from_zero(0), outer)),
            .outer_cone = radians(outer)};
}

/// The file's nodes, known to form trees.
struct Forest {
    std::vector<Element> nodes;
    std::vector<std::uint32_t> parents, first_children, next_siblings;

    explicit Forest(std::vector<Element> sources)
        : nodes(std::move(sources)),
          parents(nodes.size(), no_part),
          first_children(parents),
          next_siblings(parents) {
        for (std::uint32_t parent = 0; parent < nodes.size(); ++parent) {
            std::uint32_t* link = &first_children[parent];
            for (const Element& entry : nodes[parent]["children"].items()) {
                const std::uint32_t child = index(entry);
                if (parents[child] != no_part) {
                    entry.invalid("nodes[{}] is already a child of nodes[{}]", child,
                                  parents[child]);
                }
                parents[child] = parent;
                *link = child;
                link = &next_siblings[child];
            }
        }
        refuse_cycles();
    }

    std::uint32_t index(const Element& entry) const { return entry.index(nodes.size(), "nodes"); }

    /// Climbs from each node until it meets an earlier climb, or its own.
    void refuse_cycles() const {
        std::vector<std::uint32_t> climbs(nodes.size(), no_part);
        for (std::uint32_t start = 0; start < nodes.size(); ++start) {
            std::uint32_t node = start;
            for (; node != no_part && climbs[node] == no_part; node = parents[node])
                climbs[node] = start;
            if (node != no_part && climbs[node] == start) {
                nodes[node].invalid("it is its own ancestor, in a cycle of nodes");
            }
        }
    }

    /// The node after `node` in a depth-first walk of the tree under `root`.
    std::uint32_t after(std::uint32_t node, std::uint32_t root) const {
        if (first_children[node] != no_part) return first_children[node];
        while (node != root && next_siblings[node] == no_part) node = parents[node];
        return node == root ? no_part : next_siblings[node];
    }
};

class NodeReader {
public:
    NodeReader(Document& document, Meshes& meshes, Prefab& prefab)
        : document_(document),
          meshes_(meshes),
          prefab_(prefab),
          forest_(document.root()["nodes"].items()),
          added_(forest_.nodes.size()),
          skins_(document.root()["skins"].items()),
          added_skins_(skins_.size(), no_part) {}

    std::vector<AddedNode> read(std::optional<std::uint32_t> scene) && {
        for (const Element& light :
             document_.root().extension(lights_extension)["lights"].items()) {
            prefab_.lights.push_back(read_light(light));
        }
        const std::vector<std::uint32_t> roots = roots_of(scene);
        if (!roots.empty()) prefab_.nodes.reserve(forest_.nodes.size());
        for (const std::uint32_t root : roots) add_tree(root, true);
        for (std::size_t i = 0; i < skins_.size(); ++i) {
            if (added_skins_[i] != no_part) prefab_.skins[added_skins_[i]] = read_skin(skins_[i]);
        }
        return std::move(added_);
    }

private:
    std::vector<std::uint32_t> roots_of(std::optional<std::uint32_t> wanted) const {
        const std::vector<Element> scenes = document_.root()["scenes"].items();
        if (wanted && *wanted >= scenes.size()) {
            document_.root().refuse(
                ErrorCode::bad_argument,
                fmt::format("there is no scene {} among its {}, which count from 0", *wanted,
                            scenes.size()));
        }
        if (const Element named = document_.root()["scene"]; named && !wanted) {
            wanted = named.index(scenes.size(), "scenes");
        }
        std::vector<std::uint32_t> roots;
        if (scenes.empty()) {
            for (std::uint32_t node = 0; node < forest_.nodes.size(); ++node) {
                if (forest_.parents[node] == no_part) roots.push_back(node);
            }
            return roots;
        }
        for (const Element& entry : scenes[wanted.value_or(0)]["nodes"].items()) {
            roots.push_back(forest_.index(entry));
            if (const std::uint32_t parent = forest_.parents[roots.back()]; parent != no_part) {
                entry.invalid("nodes[{}] is not a root, but a child of nodes[{}]", roots.back(),
                              parent);
            }
        }
        return roots;
    }

    void add_tree(std::uint32_t root, bool is_shown) {
        if (added_[root].first != no_part) return;
        for (std::uint32_t node = root; node != no_part; node = forest_.after(node, root)) {
            const Element& source = forest_.nodes[node];
            std::uint32_t parent = node == root ? no_part : added_[forest_.parents[node]].first;
            auto [placement, first_rotation] = read_node_transform(source);
            if (first_rotation) {
                parent = append({.parent = parent, .placement = placement}, source);
                placement = {.rotation = *first_rotation};
            }
            const std::uint32_t index = append({.name = std::string(source["name"].text()),
                                                .parent = parent,
                                                .placement = placement},
                                               source);
            if (is_shown) add_contents(source, index);
            added_[node] = {index, static_cast<std::uint32_t>(prefab_.nodes.size())};
        }
    }

    std::uint32_t append(PrefabNode node, const Element& source) {
        if (prefab_.nodes.size() == max_nodes) {
            source.refuse(
                ErrorCode::over_limit,
                fmt::format("with instances and primitives there are over {} nodes", max_nodes));
        }
        document_.reserve(sizeof node, source);
        prefab_.nodes.push_back(std::move(node));
        return static_cast<std::uint32_t>(prefab_.nodes.size() - 1);
    }

    void add_contents(const Element& source, std::uint32_t index) {
        if (const Element light = source.extension(lights_extension)) {
            prefab_.nodes[index].light = light.at("light").index(prefab_.lights.size(), "lights");
        }
        const Element mesh_index = source["mesh"];
        if (!mesh_index) return;
        const AddedMesh& mesh = meshes_.add(mesh_index);
        std::vector<float> weights = mesh.morph_weights;
        if (!weights.empty()) source["weights"].read_numbers(weights);
        const std::uint32_t skin = add_skin(source["skin"]);
        const auto show_on = [&](std::uint32_t holder) {
            for (const AddedMesh::Part& part : mesh.parts) {
                const bool is_first = &part == mesh.parts.data();
                PrefabNode& node =
                    prefab_.nodes[is_first ? holder : append({.parent = holder}, source)];
                document_.reserve(weights.size() * sizeof(float), source);
                node.mesh = part.mesh;
                node.material = part.material;
                node.skin = part.has_joints ? skin : no_part;
                node.morph_weights = weights;
            }
        };
        const Element instancing = source.extension("EXT_mesh_gpu_instancing");
        if (!instancing) return show_on(index);
        for (const auto& placement : read_instances(document_, instancing)) {
            show_on(append({.parent = index, .placement = placement}, source));
        }
    }

    /// Only takes a place, since the joints may come later in the hierarchy.
    std::uint32_t add_skin(const Element& index) {
        if (!index) return no_part;
        std::uint32_t& added = added_skins_[index.index(skins_.size(), "skins")];
        if (added == no_part) {
            added = static_cast<std::uint32_t>(prefab_.skins.size());
            prefab_.skins.emplace_back();
        }
        return added;
    }

    PrefabSkin read_skin(const Element& source) {
        const std::vector<Element> joints = source.at("joints").items();
        if (joints.empty()) source.invalid("it has no joints");
        if (joints.size() > max_joints) {
            source.refuse(ErrorCode::over_limit, fmt::format("it has over {} joints", max_joints));
        }
        PrefabSkin skin{.mesh_to_joint = std::vector<Affine<Model, Model>>(joints.size())};
        for (const Element& entry : joints) {
            const std::uint32_t joint = forest_.index(entry);
            if (added_[joint].first == no_part) {
                // The skeleton is outside the scene. It is still needed, but shows nothing.
                std::uint32_t root = joint;
                while (forest_.parents[root] != no_part) root = forest_.parents[root];
                add_tree(root, false);
            }
            skin.joints.push_back(added_[joint].first);
        }
        if (const Element matrices = source["inverseBindMatrices"]) {
            Accessor accessor = document_.accessor(matrices).expect(16, matrices);
            if (accessor.count < joints.size()) {
                matrices.invalid("it has {} matrices for {} joints", accessor.count, joints.size());
            }
            accessor.count = joints.size();
            std::ranges::transform(accessor.read<std::array<float, 16>>(),
                                   skin.mesh_to_joint.begin(), to_house_transform);
        }
        return skin;
    }

    Document& document_;
    Meshes& meshes_;
    Prefab& prefab_;
    Forest forest_;
    std::vector<AddedNode> added_;
    std::vector<Element> skins_;
    std::vector<std::uint32_t> added_skins_;
};

}  // namespace

std::vector<AddedNode> add_nodes(Document& document, std::optional<std::uint32_t> scene,
                                 Meshes& meshes, Prefab& prefab) {
    return NodeReader(document, meshes, prefab).read(scene);
}

void check_joints(const Document& document, std::span<const AddedNode> nodes,
                  const Prefab& prefab) {
    for (std::size_t source = 0; source < nodes.size(); ++source) {
        for (std::uint32_t i = nodes[source].first; i != nodes[source].end; ++i) {
            const PrefabNode& node = prefab.nodes[i];
            if (node.skin == no_part) continue;
            const std::size_t needed = prefab.meshes[node.mesh]->joint_count();
            const std::size_t joints = prefab.skins[node.skin].joints.size();
            if (needed <= joints) continue;
            document.root()["nodes"].items()[source].invalid(
                "its mesh names joint {}, but its skin has {} joints", needed - 1, joints);
        }
    }
}

}  // namespace vergence::gltf

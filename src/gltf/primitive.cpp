#include "gltf/primitive.hpp"

#include <algorithm>
#include <numeric>

#include "gltf/draco_mesh.hpp"
#include "gltf/limits.hpp"

namespace vergence::gltf {
namespace {

using Indices = std::vector<std::uint32_t>;

constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";

enum class DrawMode : std::uint8_t {
    points,
    lines,
    line_loop,
    line_strip,
    triangles,
    triangle_strip,
    triangle_fan
};

DrawMode read_draw_mode(const Element& primitive) {
    const Element mode = primitive["mode"];
    const std::size_t code = mode.whole_number(static_cast<std::size_t>(DrawMode::triangles));
    if (code > static_cast<std::size_t>(DrawMode::triangle_fan)) {
        mode.invalid("{} is not a primitive mode", code);
    }
    return static_cast<DrawMode>(code);
}

Topology topology_of(DrawMode mode) {
    if (mode == DrawMode::points) return Topology::points;
    return mode < DrawMode::triangles ? Topology::lines : Topology::triangles;
}

bool is_list(DrawMode mode) {
    return mode == DrawMode::points || mode == DrawMode::lines || mode == DrawMode::triangles;
}

/// A strip, fan or loop as a list, in the specification's order.
Indices as_list(const Indices& run, DrawMode mode) {
    Indices list;
    const std::size_t corners = corners_of(topology_of(mode));
    for (std::size_t i = 0; i + corners <= run.size(); ++i) {
        if (mode == DrawMode::triangle_strip) {
            list.insert(list.end(), {run[i], run[i + 1 + i % 2], run[i + 2 - i % 2]});
        } else if (mode == DrawMode::triangle_fan) {
            list.insert(list.end(), {run[i + 1], run[i + 2], run[0]});
        } else {
            list.insert(list.end(), {run[i], run[i + 1]});
        }
    }
    if (mode == DrawMode::line_loop) list.insert(list.end(), {run.back(), run.front()});
    return list;
}

/// Lists the vertices in use, in order, and renumbers `indices` to match. Empty if all are in use.
/// Exporters often give many small primitives one large vertex array, which must not be copied or
/// even walked for each.
Indices keep_used_vertices(Indices& indices, std::size_t vertex_count) {
    Indices used;
    if (vertex_count > 4 * indices.size()) {
        used = indices;
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
    } else {
        std::vector<bool> is_used(vertex_count);
        for (const std::uint32_t index : indices) is_used[index] = true;
        for (std::uint32_t i = 0; i < vertex_count; ++i) {
            if (is_used[i]) used.push_back(i);
        }
        if (used.size() == vertex_count) return {};
    }
    for (std::uint32_t& index : indices) {
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    }
    return used;
}

std::string numbered(const char* attribute, std::size_t set) {
    return fmt::format("{}_{}", attribute, set);
}

class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const Element& primitive)
        : document_(document), primitive_(primitive), attributes_(primitive.at("attributes")) {
        if (const Element extension = primitive.extension(draco_extension)) {
            draco_.emplace(document, extension);
        }
    }

    Mesh read(const UvSets& uv_sets) {
        const Accessor positions = attribute("POSITION");
        vertex_count_ = positions.count;
        const DrawMode mode = read_draw_mode(primitive_);
        Mesh mesh{.topology = draco_ ? Topology::triangles : topology_of(mode)};
        mesh.indices = draco_ ? draco_->indices() : read_indices(mode);
        if (!mesh.indices.empty()) {
            if (const std::uint32_t highest = std::ranges::max(mesh.indices);
                highest >= vertex_count_) {
                primitive_.invalid("it has {} vertices but an index of {}", vertex_count_, highest);
            }
            chosen_ = keep_used_vertices(mesh.indices, vertex_count_);
        }
        mesh.positions = in_house_axes(values<Vec3>(positions, attributes_["POSITION"]));
        mesh.normals = in_house_axes(values<Vec3>("NORMAL"));
        if (!mesh.normals.empty()) mesh.tangents = values<Vec4>("TANGENT");
        for (Vec4& tangent : mesh.tangents) {
            tangent = extend(to_house_axes.direction(tangent.xyz()), tangent.w < 0 ? -1 : 1);
        }
        mesh.uv0 = values<Vec2>(numbered("TEXCOORD", uv_sets[0]));
        mesh.uv1 = values<Vec2>(numbered("TEXCOORD", uv_sets[1]));
        mesh.colors = read_colors();
        read_influences(mesh);
        for (const Element& target : primitive_["targets"].items()) {
            mesh.morph_targets.push_back(read_morph_target(target, mesh));
        }
        return mesh;
    }

private:
    Accessor attribute(std::string_view name) const {
        const Accessor& declared = document_.accessor(attributes_[name]);
        return draco_ ? draco_->attribute(name, declared) : declared;
    }

    template <class Value>
    std::vector<Value> values(const Accessor& accessor, const Element& user,
                              std::size_t components = sizeof(Value) / 4, Value blank = {}) const {
        if (accessor.count != vertex_count_) {
            user.invalid("it has {} elements for {} positions", accessor.count, vertex_count_);
        }
        document_.reserve((chosen_.empty() ? vertex_count_ : chosen_.size()) * sizeof(Value), user);
        return accessor.expect(components, user).read(chosen_, blank);
    }

    template <class Value>
    std::vector<Value> values(std::string_view name) const {
        if (!attributes_[name]) return {};
        return values<Value>(attribute(name), attributes_[name]);
    }

    static std::vector<Vec3> in_house_axes(std::vector<Vec3> vectors) {
        for (Vec3& vector : vectors) vector = to_house_axes.direction(vector);
        return vectors;
    }

    Indices read_indices(DrawMode mode) const {
        const Element source = primitive_["indices"];
        const std::size_t count = source ? document_.accessor(source).count : vertex_count_;
        const std::size_t spare = is_list(mode) ? count % corners_of(topology_of(mode)) : 0;
        if (!source && is_list(mode) && spare == 0) return {};
        document_.reserve(count * sizeof(std::uint32_t) * (is_list(mode) ? 1 : 3), primitive_);
        Indices indices =
            source ? document_.accessor(source).expect(1, source).read_indices() : Indices(count);
        if (!source) std::iota(indices.begin(), indices.end(), 0U);
        if (spare != 0) document_.warn_once("a primitive's last triangle or line is incomplete");
        indices.resize(count - spare);
        return is_list(mode) ? std::move(indices) : as_list(indices, mode);
    }

    std::vector<Vec4> read_colors() const {
        const Element source = attributes_["COLOR_0"];
        if (!source) return {};
        const Accessor colors = attribute("COLOR_0");
        return values<Vec4>(colors, source, colors.components == 3 ? 3 : 4, {1, 1, 1, 1});
    }

    /// Keeps the four heaviest joints of each vertex, with weights that add up to 1.
    void read_influences(Mesh& mesh) const {
        for (std::size_t set = 0; const Element source = attributes_[numbered("JOINTS", set)];
             ++set) {
            if (set == max_influence_sets) {
                source.refuse(ErrorCode::over_limit,
                              fmt::format("a vertex may have {} joints at most", 4 * set));
            }
            const Element weights_source = attributes_.at(numbered("WEIGHTS", set));
            const auto joints = values<Vec4>(numbered("JOINTS", set));
            const auto weights = values<Vec4>(numbered("WEIGHTS", set));
            mesh.joints.resize(joints.size());
            mesh.weights.resize(joints.size());
            for (std::size_t vertex = 0; vertex < joints.size(); ++vertex) {
                for (int i = 0; i < 4; ++i) {
                    const float joint = joints[vertex][i], weight = weights[vertex][i];
                    if (weight < 0) weights_source.invalid("it has a weight of {}", weight);
                    if (joint < 0 || joint > 0xFFFF) source.invalid("it names joint {}", joint);
                    add_influence(mesh, vertex, static_cast<std::uint16_t>(joint), weight);
                }
            }
        }
        for (Vec4& weights : mesh.weights) {
            const float sum = dot(weights, Vec4{1, 1, 1, 1});
            weights = sum > 0 ? weights / sum : Vec4{1, 0, 0, 0};
        }
    }

    static void add_influence(Mesh& mesh, std::size_t vertex, std::uint16_t joint, float weight) {
        Vec4& kept = mesh.weights[vertex];
        int lightest = 0;
        for (int i = 1; i < 4; ++i) lightest = kept[i] < kept[lightest] ? i : lightest;
        if (weight <= kept[lightest]) return;
        kept[lightest] = weight;
        mesh.joints[vertex][static_cast<std::size_t>(lightest)] = joint;
    }

    MorphTarget read_morph_target(const Element& target, const Mesh& mesh) const {
        const auto offsets = [&](std::string_view name, bool has_base) -> std::vector<Vec3> {
            const Element source = target[name];
            if (!source || !has_base) return {};
            return in_house_axes(values<Vec3>(document_.accessor(source), source));
        };
        if (target["COLOR_0"] || target["TEXCOORD_0"]) {
            document_.warn_once("its colours and texture coordinates are not morphed");
        }
        return {offsets("POSITION", true), offsets("NORMAL", !mesh.normals.empty()),
                offsets("TANGENT", !mesh.tangents.empty())};
    }

    Document& document_;
    Element primitive_;
    Element attributes_;
    std::optional<DracoMesh> draco_;
    std::size_t vertex_count_ = 0;
    Indices chosen_;
};

}  // namespace

std::vector<std::size_t> identify_geometry(const Document& document, const Element& primitive,
                                           const UvSets& uv_sets) {
    const Element attributes = primitive.at("attributes"), indices = primitive["indices"];
    const Element positions = attributes["POSITION"];
    const DrawMode mode = read_draw_mode(primitive);
    if (!positions ||
        document.accessor(indices ? indices : positions).count < corners_of(topology_of(mode))) {
        return {};
    }
    std::vector<std::size_t> identity{static_cast<std::size_t>(mode)};
    const auto note = [&](const Element& index) {
        identity.push_back(index.whole_number(SIZE_MAX));
    };
    note(indices);
    note(primitive.extension(draco_extension)["bufferView"]);
    note(attributes["COLOR_0"]);
    for (const std::size_t set : uv_sets) note(attributes[numbered("TEXCOORD", set)]);
    for (std::size_t set = 0; set < max_influence_sets; ++set) {
        note(attributes[numbered("JOINTS", set)]);
        note(attributes[numbered("WEIGHTS", set)]);
    }
    std::vector<Element> shapes = primitive["targets"].items();
    shapes.push_back(attributes);
    for (const Element& shape : shapes) {
        for (const char* name : {"POSITION", "NORMAL", "TANGENT"}) note(shape[name]);
    }
    return identity;
}

Mesh read_primitive(Document& document, const Element& primitive, const UvSets& uv_sets) {
    return PrimitiveReader(document, primitive).read(uv_sets);
}

}  // namespace vergence::gltf

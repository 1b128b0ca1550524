#include "render/mesh_pack.hpp"

#include <algorithm>

#include "render/shader_data.hpp"

namespace vergence::render {
namespace {

constexpr std::size_t most_packed_vertices = 1 << 15;

template <class T>
T entry_or(const std::vector<T>& values, std::size_t index, const T& otherwise) {
    return values.empty() ? otherwise : values[index];
}

template <class Integer>
std::array<Integer, 4> to_fixed_point(const Vec4& v) {
    const auto one = [](float x) {
        const float scaled = std::clamp(x, std::is_signed_v<Integer> ? -1.0F : 0.0F, 1.0F) *
                             std::numeric_limits<Integer>::max();
        return static_cast<Integer>(scaled + std::copysign(0.5F, scaled));
    };
    return {one(v.x), one(v.y), one(v.z), one(v.w)};
}

std::size_t level_count(const Mesh& mesh) {
    return mesh.indices.empty() ? 1 : std::min(1 + mesh.detail_levels.size(), max_detail_levels);
}

const std::vector<std::uint32_t>& indices_of(const Mesh& mesh, std::size_t level) {
    return level == 0 ? mesh.indices : mesh.detail_levels[level - 1].indices;
}

// Each of these writes at `data`, and returns the end of what it wrote.

template <class Index>
std::byte* write_indices(const Mesh& mesh, std::byte* data) {
    Index* next = reinterpret_cast<Index*>(data);
    for (std::size_t level = 0; level < level_count(mesh); ++level) {
        for (const std::uint32_t index : indices_of(mesh, level))
            *next++ = static_cast<Index>(index);
    }
    return reinterpret_cast<std::byte*>(next);
}

std::byte* write_shapes(const Mesh& mesh, std::byte* data) {
    auto* next = reinterpret_cast<ShapeVertex*>(data);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const Vec3 normal = normalize(entry_or(mesh.normals, i, {}));
        *next++ = {mesh.positions[i], to_fixed_point<std::int16_t>(extend(normal, 0))};
    }
    return reinterpret_cast<std::byte*>(next);
}

std::byte* write_surfaces(const Mesh& mesh, std::byte* data) {
    auto* next = reinterpret_cast<SurfaceVertex*>(data);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        *next++ = {entry_or(mesh.uv0, i, {}), entry_or(mesh.uv1, i, {}),
                   to_fixed_point<std::int16_t>(entry_or(mesh.tangents, i, {})),
                   to_fixed_point<std::uint16_t>(entry_or(mesh.colors, i, {}))};
    }
    return reinterpret_cast<std::byte*>(next);
}

std::byte* write_skins(const PreparedMesh& source, std::byte* data) {
    const Mesh& mesh = source.mesh();
    auto* next = reinterpret_cast<SkinVertex*>(data);
    for (std::size_t i = 0; i < mesh.joints.size(); ++i) {
        // An unused joint may be any number, and the shader reads all four.
        SkinVertex skin{mesh.joints[i],
                        to_fixed_point<std::uint16_t>(entry_or(mesh.weights, i, {}))};
        for (std::uint16_t& joint : skin.joints) joint = joint < source.joint_count() ? joint : 0;
        *next++ = skin;
    }
    return reinterpret_cast<std::byte*>(next);
}

}  // namespace

std::uint32_t vertex_features(const Mesh& mesh) {
    std::uint32_t found = 0;
    if (!mesh.normals.empty()) found |= feature::normals;
    if (!mesh.tangents.empty()) found |= feature::tangents;
    if (!mesh.uv0.empty() || !mesh.uv1.empty()) found |= feature::uvs;
    if (!mesh.colors.empty()) found |= feature::colors;
    return found;
}

MeshLayout layout_of(const Mesh& mesh) {
    return {.is_indexed = !mesh.indices.empty(),
            .has_short_indices = mesh.positions.size() < 0xFFFF,
            .has_surface = (vertex_features(mesh) & ~feature::normals) != 0,
            .has_skin = !mesh.joints.empty()};
}

bool MeshPack::has_room_for(const Mesh& mesh) const {
    return morph_target_count_ == 0 && mesh.morph_targets.empty() &&
           vertex_count_ + mesh.positions.size() <= most_packed_vertices;
}

GpuMesh MeshPack::add(std::shared_ptr<const PreparedMesh> source) {
    const Mesh& mesh = source->mesh();
    GpuMesh placed{.source = source.get(),
                   .first_vertex = static_cast<std::uint32_t>(vertex_count_)};
    for (std::size_t level = 0; level < level_count(mesh); ++level) {
        const auto count = static_cast<std::uint32_t>(is_indexed() ? indices_of(mesh, level).size()
                                                                   : mesh.positions.size());
        placed.levels.push_back(
            {static_cast<std::uint32_t>(is_indexed() ? index_count_ : vertex_count_), count,
             mesh.topology == Topology::triangles ? count / 3 : 0});
        index_count_ += indices_of(mesh, level).size();
    }
    vertex_count_ += mesh.positions.size();
    morph_target_count_ = mesh.morph_targets.size();
    sources_.push_back(std::move(source));
    return placed;
}

std::array<VkDeviceSize, 5> MeshPack::offsets() const {
    // Indices come first, since lavapipe ignores an index buffer's offset in indirect draws.
    std::array<VkDeviceSize, 5> ends{
        index_count_ * (layout_.has_short_indices ? 2 : 4), vertex_count_ * sizeof(ShapeVertex),
        layout_.has_surface ? vertex_count_ * sizeof(SurfaceVertex) : 0,
        layout_.has_skin ? vertex_count_ * sizeof(SkinVertex) : 0,
        morph_target_count_ * vertex_count_ * 3 * sizeof(Vec4)};
    // Each part is aligned for any use, and none is empty.
    VkDeviceSize end = 0;
    for (VkDeviceSize& size : ends) size = end += (size / 256 + 1) * 256;
    return ends;
}

BufferRange MeshPack::morph_targets() const {
    const auto starts = offsets();
    return {buffer_.vk(), starts[3], starts[4] - starts[3]};
}

void MeshPack::write_morph_targets(const Mesh& mesh, Vec4* offsets) {
    for (const MorphTarget& target : mesh.morph_targets) {
        float reach = 0;
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const Vec3 moved = entry_or(target.positions, i, {});
            reach = std::max(reach, length(moved));
            *offsets++ = extend(moved, 0);
            *offsets++ = extend(entry_or(target.normals, i, {}), 0);
            *offsets++ = extend(entry_or(target.tangents, i, {}), 0);
        }
        morph_reaches_.push_back(reach);
    }
}

void MeshPack::stage(Staging& staging) {
    const auto starts = offsets();
    std::byte* const data =
        staging.make(buffer_, starts.back(),
                     VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                         VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    std::byte* indices = data;
    std::byte* shapes = data + starts[0];
    std::byte* surfaces = data + starts[1];
    std::byte* skins = data + starts[2];
    for (const auto& source : std::exchange(sources_, {})) {
        const Mesh& mesh = source->mesh();
        indices = layout_.has_short_indices ? write_indices<std::uint16_t>(mesh, indices)
                                            : write_indices<std::uint32_t>(mesh, indices);
        shapes = write_shapes(mesh, shapes);
        if (layout_.has_surface) surfaces = write_surfaces(mesh, surfaces);
        skins = write_skins(*source, skins);
        write_morph_targets(mesh, reinterpret_cast<Vec4*>(data + starts[3]));
    }
}

void MeshPack::bind(VkCommandBuffer commands) const {
    const std::array buffers{buffer_.vk(), buffer_.vk(), buffer_.vk()};
    vkCmdBindVertexBuffers(commands, 0, 3, buffers.data(), offsets().data());
    if (!is_indexed()) return;
    vkCmdBindIndexBuffer(commands, buffer_.vk(), 0,
                         layout_.has_short_indices ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
}

}  // namespace vergence::render

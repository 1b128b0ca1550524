#include "render/gpu_mesh.hpp"

#include <algorithm>

#include "render/shader_data.hpp"

namespace vergence::render {
namespace {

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

template <class Index>
void write_indices(const Mesh& mesh, std::size_t level_count, std::byte* data) {
    Index* next = reinterpret_cast<Index*>(data);
    for (std::size_t level = 0; level < level_count; ++level) {
        const auto& indices = level == 0 ? mesh.indices : mesh.detail_levels[level - 1].indices;
        for (const std::uint32_t index : indices) *next++ = static_cast<Index>(index);
    }
}

}  // namespace

GpuMesh::GpuMesh(std::shared_ptr<const PreparedMesh> source)
    : source_(std::move(source)),
      is_indexed_(!source_->mesh().indices.empty()),
      has_triangles_(source_->mesh().topology == Topology::triangles),
      has_short_indices_(source_->mesh().positions.size() < 0xFFFF) {
    const Mesh& mesh = source_->mesh();
    const std::size_t vertices = mesh.positions.size();
    std::uint32_t indices = 0;
    const auto add_level = [&](std::size_t count) {
        levels_.push_back({indices, static_cast<std::uint32_t>(count)});
        if (is_indexed_) indices += static_cast<std::uint32_t>(count);
    };
    add_level(is_indexed_ ? mesh.indices.size() : vertices);
    for (const DetailLevel& level : mesh.detail_levels) {
        if (is_indexed_ && levels_.size() < max_detail_levels) add_level(level.indices.size());
    }

    // Each part is aligned for any use, and none is empty.
    const auto add_part = [&](std::size_t bytes) {
        return std::exchange(size_, size_ + (bytes / 256 + 1) * 256);
    };
    // Indices come first, since lavapipe ignores an index buffer's offset in indirect draws.
    add_part(std::size_t{indices} * (has_short_indices_ ? 2 : 4));
    stream_offsets_[0] = add_part(vertices * sizeof(ShapeVertex));
    if ((features() & ~feature::normals) != 0)
        stream_offsets_[1] = add_part(vertices * sizeof(SurfaceVertex));
    if (!mesh.joints.empty()) stream_offsets_[2] = add_part(vertices * sizeof(SkinVertex));
    if (!mesh.morph_targets.empty())
        morph_offset_ = add_part(mesh.morph_targets.size() * vertices * 3 * sizeof(Vec4));
}

std::uint32_t GpuMesh::features() const {
    const Mesh& mesh = source_->mesh();
    std::uint32_t found = 0;
    if (!mesh.normals.empty()) found |= feature::normals;
    if (!mesh.tangents.empty()) found |= feature::tangents;
    if (!mesh.uv0.empty() || !mesh.uv1.empty()) found |= feature::uvs;
    if (!mesh.colors.empty()) found |= feature::colors;
    return found;
}

void GpuMesh::write_vertices(std::byte* data) const {
    const Mesh& mesh = source_->mesh();
    const std::size_t count = mesh.positions.size();
    auto* shapes = reinterpret_cast<ShapeVertex*>(data + stream_offsets_[0]);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec3 normal = normalize(entry_or(mesh.normals, i, {}));
        shapes[i] = {mesh.positions[i], to_fixed_point<std::int16_t>(extend(normal, 0))};
    }
    auto* surfaces = reinterpret_cast<SurfaceVertex*>(data + stream_offsets_[1]);
    for (std::size_t i = 0; stream_offsets_[1] != 0 && i < count; ++i) {
        surfaces[i] = {entry_or(mesh.uv0, i, {}), entry_or(mesh.uv1, i, {}),
                       to_fixed_point<std::int16_t>(entry_or(mesh.tangents, i, {})),
                       to_fixed_point<std::uint16_t>(entry_or(mesh.colors, i, {}))};
    }
    auto* skins = reinterpret_cast<SkinVertex*>(data + stream_offsets_[2]);
    for (std::size_t i = 0; i < mesh.joints.size(); ++i) {
        // An unused joint may be any number, and the shader reads all four.
        SkinVertex skin{mesh.joints[i],
                        to_fixed_point<std::uint16_t>(entry_or(mesh.weights, i, {}))};
        for (std::uint16_t& joint : skin.joints) joint = joint < source_->joint_count() ? joint : 0;
        skins[i] = skin;
    }
}

void GpuMesh::write_morph_targets(Vec4* offsets) {
    const Mesh& mesh = source_->mesh();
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

void GpuMesh::stage(Staging& staging) {
    std::byte* data =
        staging.make(buffer_, size_,
                     VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                         VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    write_vertices(data);
    const auto write =
        has_short_indices_ ? write_indices<std::uint16_t> : write_indices<std::uint32_t>;
    write(source_->mesh(), levels_.size(), data);
    write_morph_targets(reinterpret_cast<Vec4*>(data + morph_offset_));
}

void GpuMesh::bind(VkCommandBuffer commands) const {
    const std::array buffers{buffer_.vk(), buffer_.vk(), buffer_.vk()};
    vkCmdBindVertexBuffers(commands, 0, 3, buffers.data(), stream_offsets_.data());
    if (!is_indexed_) return;
    vkCmdBindIndexBuffer(commands, buffer_.vk(), 0,
                         has_short_indices_ ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
}

}  // namespace vergence::render

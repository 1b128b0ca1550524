// A mesh in one GPU buffer.
#pragma once

#include <vergence/scene/mesh.hpp>
#include <vergence/stereo/culler.hpp>

#include "render/uploader.hpp"

namespace vergence::render {

class GpuMesh final : public GpuAsset {
public:
    /// Indices, or vertices if there are none.
    struct Level {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    explicit GpuMesh(std::shared_ptr<const PreparedMesh> source);

    std::size_t bytes() const override { return size_; }
    std::size_t command_count() const override { return 2; }
    void stage(Staging& staging) override;

    const PreparedMesh& source() const { return *source_; }
    /// Which of normals, tangents, UVs and colours it has.
    std::uint32_t features() const;
    bool is_indexed() const { return is_indexed_; }
    const SmallList<Level, max_detail_levels>& levels() const { return levels_; }
    std::uint32_t triangles(std::size_t level) const {
        return has_triangles_ ? levels_[level].count / 3 : 0;
    }
    /// The furthest that a morph target moves a vertex, once it is ready.
    float morph_reach(std::size_t target) const { return morph_reaches_[target]; }
    BufferRange morph_targets() const {
        return {buffer_.vk(), morph_offset_, size_ - morph_offset_};
    }

    void bind(VkCommandBuffer commands) const;

private:
    void write_vertices(std::byte* data) const;
    void write_morph_targets(Vec4* offsets);

    std::shared_ptr<const PreparedMesh> source_;
    SmallList<Level, max_detail_levels> levels_;
    std::array<VkDeviceSize, 3> stream_offsets_{};  // Zero for a stream that it lacks.
    VkDeviceSize morph_offset_ = 0;
    VkDeviceSize size_ = 0;
    bool is_indexed_;
    bool has_triangles_;
    bool has_short_indices_;
    std::vector<float> morph_reaches_;
    gpu::Buffer buffer_;
};

}  // namespace vergence::render

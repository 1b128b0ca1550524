// Meshes that share one GPU buffer, so that one indirect draw can cover them all.
#pragma once

#include <vergence/scene/mesh.hpp>
#include <vergence/stereo/culler.hpp>

#include "render/uploader.hpp"

namespace vergence::render {

/// What the meshes of a pack have in common.
struct MeshLayout {
    bool is_indexed = false;
    bool has_short_indices = false;
    bool has_surface = false;
    bool has_skin = false;

    friend auto operator<=>(const MeshLayout&, const MeshLayout&) = default;
};

MeshLayout layout_of(const Mesh& mesh);
/// Which of normals, tangents, UVs and colours a mesh has.
std::uint32_t vertex_features(const Mesh& mesh);

class MeshPack;

/// A mesh's place in its pack.
struct GpuMesh {
    /// Indices, or vertices if there are none.
    struct Level {
        std::uint32_t first = 0;
        std::uint32_t count = 0;
        std::uint32_t triangles = 0;
    };

    std::shared_ptr<MeshPack> pack;
    const PreparedMesh* source = nullptr;  ///< The scene's.
    std::uint32_t first_vertex = 0;
    SmallList<Level, max_detail_levels> levels;
};

/// Meshes are packed only with those that arrive in the same frame, which mostly leave together
/// too.
class MeshPack final : public GpuAsset {
public:
    explicit MeshPack(const MeshLayout& layout) : layout_(layout) {}

    /// Whether it stays small, as it must, since any one mesh keeps the whole pack alive.
    bool has_room_for(const Mesh& mesh) const;
    /// Before `stage`. The caller fills in the result's `pack`.
    GpuMesh add(std::shared_ptr<const PreparedMesh> source);

    std::size_t bytes() const override { return offsets().back(); }
    std::size_t command_count() const override { return 2; }
    void stage(Staging& staging) override;

    bool is_indexed() const { return layout_.is_indexed; }
    void bind(VkCommandBuffer commands) const;
    /// A mesh with morph targets has a pack to itself.
    BufferRange morph_targets() const;
    /// The furthest that a morph target moves a vertex, once it is ready.
    float morph_reach(std::size_t target) const { return morph_reaches_[target]; }

private:
    /// Where the three vertex streams and the morph targets start, and where those end.
    std::array<VkDeviceSize, 5> offsets() const;
    void write_morph_targets(const Mesh& mesh, Vec4* offsets);

    MeshLayout layout_;
    gpu::Buffer buffer_;
    std::size_t index_count_ = 0;
    std::size_t vertex_count_ = 0;
    std::size_t morph_target_count_ = 0;
    std::vector<std::shared_ptr<const PreparedMesh>> sources_;  // Until they are staged.
    std::vector<float> morph_reaches_;
};

}  // namespace vergence::render

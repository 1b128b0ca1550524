// The GPU's copies of a scene's meshes, textures, materials and sky.
#pragma once

#include "render/fixtures.hpp"
#include "render/gpu_array.hpp"
#include "render/gpu_sky.hpp"
#include "render/gpu_texture.hpp"
#include "render/mesh_pack.hpp"
#include "render/shader_data.hpp"
#include "scene/scene_data.hpp"

namespace vergence::render {

/// The part of a material that splits a batch. The rest is in a buffer that each instance indexes.
struct Look {
    std::uint32_t features = 0;
    std::array<std::uint32_t, material_maps.size()> textures{};  ///< Keys, for the maps it has.
    const MaterialShader* shader = nullptr;
    float displacement = 0;
    bool double_sided = false;

    friend auto operator<=>(const Look&, const Look&) = default;
};

class AssetCache {
public:
    AssetCache(const gpu::Device& device, Fixtures& fixtures)
        : device_(device), fixtures_(fixtures), uploader_(device) {}

    /// Takes in the scene's changes. Nodes whose material now has another look are marked restyled.
    void update(SceneData& scene, FrameSlot& slot, bool may_stream);
    void upload(FrameSlot& slot, bool may_stream);
    bool is_streaming() const { return uploader_.is_busy(); }

    /// Starts a texture's upload if need be, and returns its key.
    std::uint32_t request(const SceneData& scene, TextureId texture, bool is_srgb);

    const GpuMesh& mesh(std::uint32_t index) const { return meshes_[index]; }
    const GpuTexture& texture(std::uint32_t key) const { return *textures_[key]; }
    const Look& look(std::uint32_t material) const { return looks_[material].look; }
    VkBufferView materials() const { return materials_.texels(); }
    /// The previous one, while a new one is on its way.
    const GpuSky& sky() const { return *sky_; }

private:
    struct KnownLook {
        Look look;
        MaterialId of;
    };

    void update_meshes(const SceneData& scene, FrameSlot& slot);
    void update_textures(const SceneData& scene, FrameSlot& slot);
    void update_materials(SceneData& scene, FrameSlot& slot);
    void make_texture(const Texture& texture, std::uint32_t key, bool urgent);
    Look look_of(const SceneData& scene, const Material& material);

    const gpu::Device& device_;
    Fixtures& fixtures_;
    std::vector<GpuMesh> meshes_;
    std::vector<MeshId> mesh_ids_;
    std::vector<std::shared_ptr<GpuTexture>> textures_;  // Two each: as numbers, and as sRGB.
    std::vector<TextureId> texture_ids_;
    std::vector<KnownLook> looks_;
    GpuArray<MaterialData> materials_;
    std::shared_ptr<GpuSky> sky_;
    std::shared_ptr<GpuSky> next_sky_;

    Uploader uploader_;
};

}  // namespace vergence::render

#include "render/asset_cache.hpp"

namespace vergence::render {
namespace {

MaterialData to_shader_data(const Material& material) {
    MaterialData data{
        material.base_color.rgba(),
        {material.metallic, material.roughness, material.normal_scale, material.occlusion_strength},
        extend(material.emissive, material.alpha_cutoff),
        material.parameters};
    for (std::size_t i = 0; i < material_maps.size(); ++i) {
        const TextureMap& map = material.*material_maps[i];
        const float c = cos(map.rotation);
        const float s = sin(map.rotation);
        data.maps[i] = {{c * map.scale.x, -s * map.scale.x, s * map.scale.y, c * map.scale.y},
                        map.offset,
                        static_cast<float>(map.uv_set)};
    }
    return data;
}

}  // namespace

void AssetCache::update_meshes(const SceneData& scene, FrameSlot& slot) {
    meshes_.resize(scene.meshes.size());
    mesh_ids_.resize(scene.meshes.size());
    // By layout, and by whether they replace meshes that are on show.
    std::map<std::pair<MeshLayout, bool>, std::shared_ptr<MeshPack>> open_packs;
    for (const std::uint32_t index : scene.meshes.changes()) {
        std::shared_ptr<MeshPack>& old = meshes_[index].pack;
        const bool replaces =
            std::exchange(mesh_ids_[index], scene.meshes.id(index)) == scene.meshes.id(index) &&
            old;
        if (old) slot.retire(std::move(old));
        if (!scene.meshes.is_live(index)) continue;
        const Mesh& mesh = scene.meshes[index]->mesh();
        std::shared_ptr<MeshPack>& pack = open_packs[{layout_of(mesh), replaces}];
        if (pack && !pack->has_room_for(mesh)) uploader_.add(std::exchange(pack, {}), replaces);
        if (!pack) pack = std::make_shared<MeshPack>(layout_of(mesh));
        meshes_[index] = pack->add(scene.meshes[index]);
        meshes_[index].pack = pack;
    }
    for (auto& [kind, pack] : open_packs) uploader_.add(std::move(pack), kind.second);
}

void AssetCache::make_texture(const Texture& texture, std::uint32_t key, bool urgent) {
    textures_[key] =
        std::make_shared<GpuTexture>(texture, key % 2 == 1, fixtures_.sampler(texture.sampler));
    uploader_.add(textures_[key], urgent);
}

std::uint32_t AssetCache::request(const SceneData& scene, TextureId texture, bool is_srgb) {
    const std::uint32_t key = 2 * scene.textures.index_of(texture) + (is_srgb ? 1 : 0);
    if (!textures_[key]) make_texture(scene.textures[texture.index], key, false);
    return key;
}

void AssetCache::update_textures(const SceneData& scene, FrameSlot& slot) {
    textures_.resize(2 * scene.textures.size());
    texture_ids_.resize(scene.textures.size());
    for (const std::uint32_t index : scene.textures.changes()) {
        const bool replaces = std::exchange(texture_ids_[index], scene.textures.id(index)) ==
                              scene.textures.id(index);
        for (const std::uint32_t key : {2 * index, 2 * index + 1}) {
            if (!textures_[key]) continue;
            slot.retire(std::move(textures_[key]));
            if (replaces) make_texture(scene.textures[index], key, true);
        }
    }
}

Look AssetCache::look_of(const SceneData& scene, const Material& material) {
    Look look{.shader = material.shader,
              .displacement = material.displacement,
              .double_sided = material.double_sided};
    if (material.shading == Shading::physical) look.features |= feature::physical;
    if (material.shading == Shading::diffuse) look.features |= feature::diffuse;
    if (material.alpha_mode == AlphaMode::mask) look.features |= feature::masked;
    if (material.alpha_mode == AlphaMode::blend) look.features |= feature::blended;
    if (material.shader != nullptr) look.features |= feature::custom;
    const std::size_t used_maps =
        material.shading == Shading::physical || material.shader != nullptr ? material_maps.size()
                                                                            : 1;
    for (std::size_t i = 0; i < used_maps; ++i) {
        const TextureMap& map = material.*material_maps[i];
        if (!map.texture) continue;
        const bool is_color = &map == &material.base_color_map || &map == &material.emissive_map;
        look.textures[i] = request(scene, map.texture, is_color);
        look.features |= 1U << i;
        if (map != TextureMap{map.texture}) look.features |= feature::map_transforms;
    }
    return look;
}

void AssetCache::update_materials(SceneData& scene, FrameSlot& slot) {
    GpuArray<MaterialData>::check_fits(device_, scene.materials.size(), "materials");
    looks_.resize(scene.materials.size());
    materials_.reserve(device_, slot, scene.materials.size());
    materials_.begin_writes(slot, scene.materials.changes().size());
    std::vector<bool> has_new_look;
    for (const std::uint32_t index : scene.materials.changes()) {
        if (!scene.materials.is_live(index)) continue;
        materials_.write(index, to_shader_data(scene.materials[index]));
        const KnownLook now{look_of(scene, scene.materials[index]), scene.materials.id(index)};
        const KnownLook before = std::exchange(looks_[index], now);
        if (before.of != now.of || before.look == now.look) continue;
        has_new_look.resize(looks_.size());
        has_new_look[index] = true;
    }
    materials_.end_writes(slot);
    for (std::uint32_t node = 0; !has_new_look.empty() && node < scene.appearances.size(); ++node) {
        if (has_new_look[scene.appearances[node].material]) scene.nodes.mark_restyled(node);
    }
}

void AssetCache::update(SceneData& scene, FrameSlot& slot, bool may_stream) {
    if (!scene.meshes.changes().empty()) update_meshes(scene, slot);
    if (!scene.textures.changes().empty()) update_textures(scene, slot);
    if (!scene.materials.changes().empty()) update_materials(scene, slot);
    // One that is on its way is let arrive, or a sky that changes often would never be shown.
    const GpuSky* latest = next_sky_ ? next_sky_.get() : sky_.get();
    if (latest == nullptr ||
        (latest->source() != scene.environment.sky && !(next_sky_ && may_stream))) {
        next_sky_ = std::make_shared<GpuSky>(scene.environment.sky);
        uploader_.add(next_sky_, !sky_);
    }
}

void AssetCache::upload(FrameSlot& slot, bool may_stream) {
    if (uploader_.has_work()) uploader_.update(slot, may_stream);
    if (next_sky_ && next_sky_->is_ready) slot.retire(std::exchange(sky_, std::move(next_sky_)));
}

}  // namespace vergence::render

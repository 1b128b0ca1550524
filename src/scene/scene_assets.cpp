// Adding, replacing and releasing a scene's meshes, textures, materials and skins.
#include "core/fail.hpp"
#include "scene/scene_data.hpp"

namespace vergence {
namespace {

void check_texture(const Texture& texture) {
    const Image* image = texture.image.get();
    if (image == nullptr || image->pixels.empty() ||
        image->pixels.size() != std::size_t{image->width} * image->height) {
        fail(ErrorCode::bad_argument, "a texture needs an image with width x height pixels");
    }
}

void retain_textures(SceneData& scene, const Material& material) {
    for (const auto map : material_maps) {
        if ((material.*map).texture) scene.textures.index_of((material.*map).texture);
        if ((material.*map).uv_set > 1) fail(ErrorCode::bad_argument, "a map's uv_set is 0 or 1");
    }
    for (const auto map : material_maps) {
        if ((material.*map).texture) scene.textures.retain((material.*map).texture.index);
    }
}

void drop_textures(SceneData& scene, const Material& material) {
    for (const auto map : material_maps) {
        if ((material.*map).texture) scene.drop_texture((material.*map).texture.index);
    }
}

void forget_texture(SceneData& scene, const Texture& texture, std::uint32_t index) {
    auto [entry, end] = scene.texture_indices.equal_range(texture.image.get());
    while (entry != end && entry->second != index) ++entry;
    if (entry != end) scene.texture_indices.erase(entry);
}

}  // namespace

void SceneData::drop_mesh(std::uint32_t index) {
    if (index == no_index) return;
    meshes.drop(index, [&](const auto& mesh) { mesh_indices.erase(mesh.get()); });
}

void SceneData::drop_texture(std::uint32_t index) {
    textures.drop(index, [&](const Texture& texture) { forget_texture(*this, texture, index); });
}

void SceneData::drop_material(std::uint32_t index) {
    materials.drop(index, [&](const Material& material) { drop_textures(*this, material); });
}

void SceneData::drop_skin(std::uint32_t index) {
    if (index != no_index) skins.drop(index, [](const Skin& /*skin*/) {});
}

MeshId Scene::add(Mesh mesh) {
    return add(std::make_shared<const PreparedMesh>(std::move(mesh)));
}

MeshId Scene::add(std::shared_ptr<const PreparedMesh> mesh) {
    if (!mesh) fail(ErrorCode::bad_argument, "the mesh to add is null");
    const auto [entry, is_new] = data_->mesh_indices.try_emplace(mesh.get());
    if (!is_new) return data_->meshes.add_again(entry->second);
    const MeshId id = data_->meshes.add(std::move(mesh));
    entry->second = id.index;
    return id;
}

TextureId Scene::add(const Texture& texture) {
    check_texture(texture);
    auto [entry, end] = data_->texture_indices.equal_range(texture.image.get());
    for (; entry != end; ++entry) {
        if (data_->textures[entry->second].sampler != texture.sampler) continue;
        return data_->textures.add_again(entry->second);
    }
    const TextureId id = data_->textures.add(texture);
    data_->texture_indices.emplace(data_->textures[id.index].image.get(), id.index);
    return id;
}

MaterialId Scene::add(const Material& material) {
    retain_textures(*data_, material);
    return data_->materials.add(material);
}

SkinId Scene::add(Skin skin) {
    if (skin.joints.empty() || skin.joints.size() != skin.mesh_to_joint.size()) {
        fail(ErrorCode::bad_argument, "a skin needs joints, and a bind transform for each");
    }
    for (const Node joint : skin.joints) data_->nodes.index_of(joint);
    return data_->skins.add(std::move(skin));
}

void Scene::replace(MeshId id, Mesh mesh) {
    const std::uint32_t index = data_->meshes.index_of(id);
    auto prepared =
        std::make_shared<const PreparedMesh>(std::move(mesh), PreparedMesh::Use::changing);
    data_->mesh_indices.erase(data_->meshes[index].get());
    data_->meshes.edit(index) = std::move(prepared);
}

void Scene::replace(TextureId id, const Texture& texture) {
    const std::uint32_t index = data_->textures.index_of(id);
    check_texture(texture);
    forget_texture(*data_, data_->textures[index], index);
    data_->textures.edit(index) = texture;
}

void Scene::replace(MaterialId id, const Material& material) {
    const std::uint32_t index = data_->materials.index_of(id);
    retain_textures(*data_, material);
    drop_textures(*data_, data_->materials[index]);
    data_->materials.edit(index) = material;
}

void Scene::release(MeshId id) {
    data_->drop_mesh(data_->meshes.take_back(id));
}

void Scene::release(TextureId id) {
    data_->drop_texture(data_->textures.take_back(id));
}

void Scene::release(MaterialId id) {
    data_->drop_material(data_->materials.take_back(id));
}

void Scene::release(SkinId id) {
    data_->drop_skin(data_->skins.take_back(id));
}

const PreparedMesh& Scene::mesh(MeshId id) const {
    return *data_->meshes[data_->meshes.index_of(id)];
}

const Texture& Scene::texture(TextureId id) const {
    return data_->textures[data_->textures.index_of(id)];
}

const Material& Scene::material(MaterialId id) const {
    return data_->materials[data_->materials.index_of(id)];
}

}  // namespace vergence

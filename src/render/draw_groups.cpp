#include "render/draw_groups.hpp"

#include "shaders/standard.hpp"

namespace vergence::render {
namespace {

const MaterialShader& shader_of(const Look& look) {
    return look.shader != nullptr ? *look.shader : shaders::standard;
}

// Leaves out what would have no effect, so that fewer pipelines are needed.
std::uint32_t features_of(const GroupKey& key, const GpuMesh& mesh) {
    std::uint32_t features =
        key.look.features | key.deformations | vertex_features(mesh.source->mesh());
    const Topology topology = mesh.source->mesh().topology;
    if (topology == Topology::points) features |= feature::points;
    if (topology != Topology::triangles && (features & feature::normals) == 0) {
        features &= ~(feature::lit | (feature::any_map & ~feature::base_color_map));
    }
    if ((features & feature::custom) != 0) return features;
    if ((features & feature::any_map) == 0) features &= ~feature::uvs;
    if ((features & feature::normal_map) == 0) features &= ~feature::tangents;
    if ((features & feature::lit) == 0) features &= ~feature::normals;
    return features;
}

}  // namespace

PipelineDescription silhouette_of(const DrawGroup& group, std::uint32_t pass) {
    PipelineDescription description = group.description;
    std::uint32_t kept = feature::skinned | feature::morphed | feature::points;
    if ((description.features & feature::masked) != 0) {
        kept |= feature::masked | feature::base_color_map | feature::map_transforms | feature::uvs |
                feature::colors;
    }
    if ((description.features & feature::custom) != 0)
        kept = ~std::uint32_t{feature::lit | feature::blended};
    description.features = (description.features & kept) | pass;
    description.writes_depth = pass == feature::shadow_pass;
    description.blend = Blend::none;
    if (pass == feature::shadow_pass)
        description.fragment = shader_of(group.key.look).shadow_fragment;
    return description;
}

void DrawGroups::describe(std::uint32_t index) {
    DrawGroup& group = groups_[index];
    const GpuMesh& mesh = assets_.mesh(group.key.mesh);
    const Mesh& source = mesh.source->mesh();
    const std::uint32_t features = features_of(group.key, mesh);
    const bool is_blended = (features & feature::blended) != 0;
    group.bounds = mesh.source->sphere();
    group.bounds.radius += group.key.look.displacement;
    const MaterialShader& shader = shader_of(group.key.look);
    group.description = {
        .vertex = shader.vertex,
        .fragment = (features & feature::masked) != 0 ? shader.cut_out_fragment : shader.fragment,
        .features = features,
        .topology = source.topology,
        .blend = is_blended ? Blend::alpha : Blend::none,
        .writes_depth = !is_blended,
        .reads_mesh = true,
        .seamless_vertex = shader.seamless_vertex};
    group.pipeline = pipelines_.request(group.description);
    // What is unlit is often a sky dome or a label, which should not darken the scene.
    group.casts_shadow =
        (features & feature::lit) != 0 && !is_blended && source.topology == Topology::triangles;
    if (group.casts_shadow)
        group.shadow_pipeline = pipelines_.request(silhouette_of(group, feature::shadow_pass));

    group.pack = mesh.pack.get();
    group.culling = {
        {{mesh.levels[0].triangles, 0}}, group.pipeline, is_blended, group.casts_shadow};
    // A level's error says nothing of a surface that a shader moves.
    const bool has_levels = group.key.look.displacement == 0 && group.bounds.radius > 0;
    for (std::size_t level = 1; has_levels && level < mesh.levels.size(); ++level) {
        group.culling.levels.push_back(
            {mesh.levels[level].triangles,
             source.detail_levels[level - 1].error / group.bounds.radius});
    }
    culler_.set_group(index, group.culling);
}

void DrawGroups::count(const GroupKey& key, int change) {
    if ((key.look.features & feature::lit) == 0) return;
    lit_groups_ += change;
    const bool is_cut_out = (key.look.features & feature::masked) != 0;
    if (is_cut_out) cut_out_groups_ += change;
    if (key.look.displacement > 0 || (is_cut_out && key.look.shader != nullptr))
        animated_groups_ += change;
}

std::uint32_t DrawGroups::find_or_add(const GroupKey& key) {
    const auto [entry, is_new] = indices_.try_emplace(key);
    if (is_new) {
        if (vacant_.empty()) {
            vacant_.push_back(static_cast<std::uint32_t>(groups_.size()));
            groups_.emplace_back();
        }
        entry->second = vacant_.back();
        vacant_.pop_back();
        groups_[entry->second] = {.key = key};
        describe(entry->second);
        count(key, 1);
    }
    return entry->second;
}

// Most meshes are shown in one way only, which spares the search.
std::uint32_t DrawGroups::join(const GroupKey& key) {
    if (key.mesh >= last_joined_.size()) last_joined_.resize(key.mesh + 1, no_index);
    std::uint32_t& group = last_joined_[key.mesh];
    if (group == no_index || groups_[group].members == 0 || groups_[group].key != key)
        group = find_or_add(key);
    ++groups_[group].members;
    return group;
}

void DrawGroups::leave(std::uint32_t group) {
    if (--groups_[group].members > 0) return;
    count(groups_[group].key, -1);
    indices_.erase(groups_[group].key);
    vacant_.push_back(group);
}

std::vector<std::pair<std::uint32_t, bool>> DrawGroups::refresh_mesh(std::uint32_t mesh) {
    std::vector<std::pair<std::uint32_t, bool>> found;
    for (auto entry = indices_.lower_bound({mesh});
         entry != indices_.end() && entry->first.mesh == mesh; ++entry) {
        found.emplace_back(entry->second, groups_[entry->second].casts_shadow);
        describe(entry->second);
    }
    return found;
}

}  // namespace vergence::render

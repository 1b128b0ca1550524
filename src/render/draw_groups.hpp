// Sorts what nodes show into groups, each of which one instanced draw can cover.
#pragma once

#include <map>

#include "render/asset_cache.hpp"
#include "render/pipelines.hpp"

namespace vergence::render {

struct GroupKey {
    std::uint32_t mesh = 0;
    std::uint32_t deformations = 0;  ///< Whether it is skinned or morphed, as features.
    bool is_mirrored = false;
    bool is_outlined = false;
    Look look;

    friend auto operator<=>(const GroupKey&, const GroupKey&) = default;
};

struct DrawGroup {
    Sphere<Model> bounds;
    const MeshPack* pack = nullptr;
    PipelineId pipeline = 0;
    PipelineId shadow_pipeline = 0;
    bool casts_shadow = false;
    GroupKey key;
    std::uint32_t members = 0;
    PipelineDescription description;
    GroupDescription culling;
};

/// Whether nothing needs binding between the two, so that one indirect draw can cover both.
inline bool share_state(const DrawGroup& a, const DrawGroup& b) {
    return a.pack == b.pack && a.pipeline == b.pipeline && a.key.is_mirrored == b.key.is_mirrored &&
           a.key.look == b.key.look;
}

/// The pipeline that draws only a group's silhouette: for `feature::shadow_pass` or `outline_pass`.
PipelineDescription silhouette_of(const DrawGroup& group, std::uint32_t pass);

class DrawGroups {
public:
    DrawGroups(const AssetCache& assets, Pipelines& pipelines, Culler& culler)
        : assets_(assets), pipelines_(pipelines), culler_(culler) {}

    std::uint32_t join(const GroupKey& key);
    void leave(std::uint32_t group);
    /// After a mesh has been replaced. Returns the groups that show it, and whether each cast a
    /// shadow before.
    std::vector<std::pair<std::uint32_t, bool>> refresh_mesh(std::uint32_t mesh);

    const DrawGroup& operator[](std::uint32_t group) const { return groups_[group]; }
    bool any_is_lit() const { return lit_groups_ > 0; }
    /// Whether a shader may be moving something that casts a shadow.
    bool any_is_animated() const { return animated_groups_ > 0; }

    /// Whether a shadow depends on some material or texture.
    bool any_is_cut_out() const { return cut_out_groups_ > 0; }

private:
    std::uint32_t find_or_add(const GroupKey& key);
    void describe(std::uint32_t index);
    void count(const GroupKey& key, int change);

    const AssetCache& assets_;
    Pipelines& pipelines_;
    Culler& culler_;
    std::vector<DrawGroup> groups_;
    std::vector<std::uint32_t> vacant_;
    std::map<GroupKey, std::uint32_t> indices_;
    std::vector<std::uint32_t> last_joined_;  // By mesh.
    int lit_groups_ = 0;
    int animated_groups_ = 0;
    int cut_out_groups_ = 0;
};

}  // namespace vergence::render

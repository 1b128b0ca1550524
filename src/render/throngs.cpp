#include "render/throngs.hpp"

#include <algorithm>

namespace vergence::render {

// A throng's draw is recorded whether or not any of it is seen, which costs as much as culling a
// few dozen objects. The CPU must also know which blended and outlined objects are seen, and only
// it knows the bounds of deformed ones.
bool Throngs::suit(const DrawGroup& group) {
    return group.members >= 32 && !group.culling.blended && !group.key.is_outlined &&
           group.key.deformations == 0;
}

std::vector<std::uint32_t> Throngs::objects_in(std::uint32_t group) const {
    std::vector<std::uint32_t> found;
    for (const auto [first, count] : throngs_[group]) {
        for (std::uint32_t place = first; place < first + count; ++place)
            found.push_back(members_[place / 4][place % 4]);
    }
    return found;
}

void Throngs::put(std::uint32_t object, std::uint32_t place) {
    member(place) = object;
    places_[object] = place;
    changed_quads_.insert(place / 4);
    forget_candidates();
}

void Throngs::insert(std::uint32_t object, std::uint32_t group) {
    if (group >= throngs_.size()) throngs_.resize(group + 1);
    std::vector<Candidates::Run>& runs = throngs_[group];
    if (runs.empty() || runs.back().count == page_size) {
        if (vacant_pages_.empty()) {
            vacant_pages_.push_back(static_cast<std::uint32_t>(4 * members_.size()));
            members_.resize(members_.size() + page_size / 4);
            changed_quads_.allow(members_.size());
        }
        runs.push_back({vacant_pages_.back(), 0});
        vacant_pages_.pop_back();
    }
    put(object, runs.back().first + runs.back().count++);
}

void Throngs::erase(std::uint32_t object, std::uint32_t group) {
    std::vector<Candidates::Run>& runs = throngs_[group];
    put(member(runs.back().first + --runs.back().count), places_[object]);
    places_[object] = no_index;
    if (runs.back().count > 0) return;
    vacant_pages_.push_back(runs.back().first);
    runs.pop_back();
}

void Throngs::list_candidates(const PipelineSetup& setup) {
    order_.clear();
    for (std::uint32_t group = 0; group < throngs_.size(); ++group) {
        if (has(group)) order_.push_back(group);
    }
    std::ranges::sort(order_, {}, [&](std::uint32_t index) {
        const DrawGroup& group = groups_[index];
        return std::tuple(group.pipeline, group.key.look.textures, group.key.is_mirrored,
                          group.key.mesh, index);
    });
    for_color_.clear();
    for_shadow_.clear();
    for (const std::uint32_t group : order_) {
        const std::vector<Candidates::Run>& runs = throngs_[group];
        for_color_.add_group(group, runs, {setup, MeshPass::color}, setup.view_count);
        if (groups_[group].casts_shadow && (setup.features & feature::shadows) != 0)
            for_shadow_.add_group(group, runs, {setup, MeshPass::shadow}, setup.view_count);
    }
    for_color_.finish({setup, MeshPass::color});
    for_shadow_.finish({setup, MeshPass::shadow});
    listed_for_ = setup;
}

void Throngs::upload(const gpu::Device& device, FrameSlot& slot, const PipelineSetup& setup) {
    if (listed_for_ != setup) list_candidates(setup);
    if (changed_quads_.empty()) return;
    on_gpu_.reserve(device, slot, members_.size());
    on_gpu_.begin_writes(slot, changed_quads_.count());
    changed_quads_.for_each([&](std::uint32_t quad) { on_gpu_.write(quad, members_[quad]); });
    on_gpu_.end_writes(slot);
    changed_quads_.clear();
}

}  // namespace vergence::render

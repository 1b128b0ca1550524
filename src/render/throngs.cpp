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
    for (const auto [first, count] : throngs_.at(group)) {
        std::copy_n(pages_[first / page_size].begin(), count, std::back_inserter(found));
    }
    return found;
}

void Throngs::put(std::uint32_t object, std::uint32_t place) {
    const std::uint32_t page = place / page_size;
    pages_[page][place % page_size] = object;
    places_[object] = place;
    if (!is_changed_[page]) changed_pages_.push_back(page);
    is_changed_[page] = true;
    forget_candidates();
}

void Throngs::insert(std::uint32_t object, std::uint32_t group) {
    std::vector<Candidates::Run>& runs = throngs_[group];
    if (runs.empty() || runs.back().count == page_size) {
        if (vacant_pages_.empty()) {
            vacant_pages_.push_back(static_cast<std::uint32_t>(pages_.size()));
            pages_.emplace_back();
            is_changed_.push_back(false);
        }
        runs.push_back({vacant_pages_.back() * page_size, 0});
        vacant_pages_.pop_back();
    }
    if (object >= places_.size()) places_.resize(object + 1);
    put(object, runs.back().first + runs.back().count++);
}

void Throngs::erase(std::uint32_t object, std::uint32_t group) {
    std::vector<Candidates::Run>& runs = throngs_.at(group);
    const std::uint32_t last_page = runs.back().first / page_size;
    put(pages_[last_page][--runs.back().count], places_[object]);
    if (runs.back().count > 0) return;
    vacant_pages_.push_back(last_page);
    runs.pop_back();
    if (runs.empty()) throngs_.erase(group);
}

void Throngs::list_candidates(const PipelineSetup& setup) {
    order_.clear();
    for (const auto& throng : throngs_) order_.push_back(throng.first);
    std::ranges::sort(order_, {}, [&](std::uint32_t index) {
        const DrawGroup& group = groups_[index];
        return std::tuple(group.pipeline, group.key.look.textures, group.key.is_mirrored,
                          group.key.mesh, index);
    });
    for_color_.clear();
    for_shadow_.clear();
    for (const std::uint32_t group : order_) {
        const std::vector<Candidates::Run>& runs = throngs_.at(group);
        for_color_.add_group(group, runs, {setup, MeshPass::color});
        if (groups_[group].casts_shadow && (setup.features & feature::shadows) != 0)
            for_shadow_.add_group(group, runs, {setup, MeshPass::shadow});
    }
    for_color_.finish({setup, MeshPass::color});
    for_shadow_.finish({setup, MeshPass::shadow});
    listed_for_ = setup;
}

void Throngs::upload(const gpu::Device& device, FrameSlot& slot, const PipelineSetup& setup) {
    if (listed_for_ != setup) list_candidates(setup);
    if (changed_pages_.empty()) return;
    std::ranges::sort(changed_pages_);
    on_gpu_.reserve(device, slot, pages_.size());
    on_gpu_.begin_writes(slot, changed_pages_.size());
    for (const std::uint32_t page : changed_pages_) {
        on_gpu_.write(page, pages_[page]);
        is_changed_[page] = false;
    }
    on_gpu_.end_writes(slot);
    changed_pages_.clear();
}

}  // namespace vergence::render

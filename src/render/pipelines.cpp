#include "render/pipelines.hpp"

#include <vergence/core/parallel.hpp>

#include "render/shader_data.hpp"
#include "render/uploader.hpp"

namespace vergence::render {

Pipelines::Pipelines(const gpu::Device& device, VkPipelineLayout layout)
    : device_(device),
      layout_(layout),
      cache_(device, vkCreatePipelineCache, vkDestroyPipelineCache,
             VkPipelineCacheCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO}) {}

bool Pipelines::set_up(const PipelineSetup& setup, FrameSlot& slot) {
    if (setup == setup_) return false;
    background_ = {};
    for (Entry& entry : entries_) slot.retire(std::exchange(entry.built, {}));
    first_missing_ = 0;
    setup_ = setup;
    return true;
}

PipelineId Pipelines::request(const PipelineDescription& description) {
    const auto [known, is_new] =
        ids_.try_emplace(description, static_cast<PipelineId>(entries_.size()));
    if (is_new) entries_.push_back({known->second, description});
    return known->second;
}

void Pipelines::build(Entry& entry, const PipelineSetup& setup) const {
    const bool splits =
        setup.splits_multiview && (entry.description.features & feature::shadow_pass) == 0;
    decltype(entry.built) built(splits ? setup.view_count : 1);
    for (std::uint32_t pass = 0; pass < built.size(); ++pass) {
        built[pass] = make_pipeline(device_, layout_, cache_.get(), setup, entry.description, pass);
    }
    entry.built = std::move(built);
}

void Pipelines::adopt(std::vector<Entry> built) {
    for (Entry& entry : built) {
        if (entries_[entry.id].built.empty()) entries_[entry.id] = std::move(entry);
    }
    first_missing_ = end_of_building_;
}

void Pipelines::build_missing(bool in_background) {
    if (is_busy() && (!in_background || has_finished(background_))) adopt(background_.get());
    if (is_busy() || first_missing_ == entries_.size()) return;

    std::vector<Entry> missing;
    end_of_building_ = entries_.size();
    for (const Entry& entry : std::span(entries_).subspan(first_missing_)) {
        const bool is_unused = (entry.description.features & feature::shadow_pass) != 0 &&
                               (setup_.features & feature::shadows) == 0;
        if (entry.built.empty() && !is_unused) missing.push_back({entry.id, entry.description});
    }
    if (in_background) {
        background_ = std::async(std::launch::async,
                                 [this, setup = setup_, jobs = std::move(missing)]() mutable {
                                     for (Entry& entry : jobs) build(entry, setup);
                                     return std::move(jobs);
                                 });
        return;
    }
    parallel_for(missing.size(), 1, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) build(missing[i], setup_);
    });
    adopt(std::move(missing));
}

VkPipeline Pipelines::get(PipelineId id, std::uint32_t pass) {
    if (entries_[id].built.empty()) build(entries_[id], setup_);
    return find(id, pass);
}

}  // namespace vergence::render

// Every pipeline that has been asked for. Each is built when its asset arrives, not when first
// seen.
#pragma once

#include <future>
#include <map>

#include "render/frame_slot.hpp"
#include "render/pipeline.hpp"

namespace vergence::render {

using PipelineId = std::uint32_t;

class Pipelines {
public:
    Pipelines(const gpu::Device& device, VkPipelineLayout layout);

    const PipelineSetup& setup() const { return setup_; }
    /// Returns whether it differs from the last, which makes every pipeline missing.
    bool set_up(const PipelineSetup& setup, FrameSlot& slot);

    /// The same description always gives the same number.
    PipelineId request(const PipelineDescription& description);
    void build_missing(bool in_background);
    bool is_busy() const { return background_.valid(); }

    /// Null while it is being built in the background.
    VkPipeline find(PipelineId id, std::uint32_t pass) const {
        const auto& built = entries_[id].built;
        return built.empty() ? VK_NULL_HANDLE : built[built.size() > 1 ? pass : 0].get();
    }
    /// Builds it now if it must.
    VkPipeline get(PipelineId id, std::uint32_t pass);

private:
    struct Entry {
        PipelineId id = 0;
        PipelineDescription description;
        std::vector<gpu::Owned<VkPipeline>> built;  // One for each view mask.
    };

    void build(Entry& entry, const PipelineSetup& setup) const;
    void adopt(std::vector<Entry> built);

    const gpu::Device& device_;
    VkPipelineLayout layout_;
    gpu::Owned<VkPipelineCache> cache_;
    PipelineSetup setup_;
    std::map<PipelineDescription, PipelineId> ids_;
    std::vector<Entry> entries_;
    std::size_t first_missing_ = 0;  // Moves on only after a build has succeeded.
    std::size_t end_of_building_ = 0;
    std::future<std::vector<Entry>> background_;
};

}  // namespace vergence::render

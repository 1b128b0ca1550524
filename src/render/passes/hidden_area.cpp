// Fills what the lenses hide with the nearest depth, so that nothing is shaded there.
#include "render/passes/passes.hpp"
#include "shaders/passes.hpp"

namespace vergence::render {
namespace {

class HiddenAreaPass final : public PassRecorder {
public:
    explicit HiddenAreaPass(const std::vector<HiddenArea>& areas) : areas_(areas) {}

    bool prepare(FrameContext& frame) override {
        if (!frame.settings.mask || areas_.size() != frame.viewpoint.views.size()) return false;
        count_ = 0;
        for (const HiddenArea& area : areas_) count_ = std::max(count_, area.size() / 3 * 3);
        if (count_ == 0) return false;
        // A view with fewer triangles than another is padded with empty ones.
        const Scratch<Vec2> corners = frame.slot.scratch<Vec2>(count_ * areas_.size());
        Vec2* next = corners.data;
        for (std::size_t i = 0; i < count_; ++i) {
            for (const HiddenArea& area : areas_)
                *next++ = i < area.size() / 3 * 3 ? area[i] : Vec2{};
        }
        corners_ = corners.range;
        pipeline_ = frame.pipelines.request({.vertex = {shaders::mask_vert_code},
                                             .fragment = {shaders::plain_frag_code},
                                             .writes_depth = true});
        return true;
    }

    void record(FrameContext& frame) override {
        frame.bindings.set(binding::items, corners_);
        frame.draw(pipeline_, static_cast<std::uint32_t>(count_), 1, {.color = {0, 0, 0, 1}});
    }

private:
    const std::vector<HiddenArea>& areas_;
    std::size_t count_ = 0;
    BufferRange corners_{};
    PipelineId pipeline_ = 0;
};

}  // namespace

std::unique_ptr<PassRecorder> make_hidden_area_pass(const std::vector<HiddenArea>& areas) {
    return std::make_unique<HiddenAreaPass>(areas);
}

}  // namespace vergence::render

// The opaque and the blended half of what is in view.
#include "render/draw_meshes.hpp"
#include "render/passes/passes.hpp"
#include "render/visibility.hpp"

namespace vergence::render {
namespace {

class OpaquePass final : public PassRecorder {
    bool prepare(FrameContext& frame) override {
        return frame.visible.batches().opaque_batches > 0 ||
               !frame.cache.throngs().candidates(MeshPass::color).jobs().empty();
    }

    void record(FrameContext& frame) override { frame.visible.draw_opaque(frame); }
};

class BlendedPass final : public PassRecorder {
    bool prepare(FrameContext& frame) override {
        const BatchList& list = frame.visible.batches();
        list_draws(frame, list, list.opaque_batches, list.batches.size(), MeshPass::color, draws_);
        return !draws_.empty();
    }

    void record(FrameContext& frame) override {
        draw_meshes(frame, draws_, frame.visible.batch_buffers(), MeshPass::color);
    }

    std::vector<Draw> draws_;
};

}  // namespace

std::unique_ptr<PassRecorder> make_opaque_pass() {
    return std::make_unique<OpaquePass>();
}

std::unique_ptr<PassRecorder> make_blended_pass() {
    return std::make_unique<BlendedPass>();
}

}  // namespace vergence::render

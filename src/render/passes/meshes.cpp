// The opaque and the blended half of what is in view.
#include "render/draw_meshes.hpp"
#include "render/passes/passes.hpp"

namespace vergence::render {
namespace {

class OpaquePass final : public PassRecorder {
    bool prepare(FrameContext& frame) override { return frame.visible.list->opaque_batches > 0; }

    void record(FrameContext& frame) override {
        draw_batches(frame, frame.opaque, 0, frame.visible.list->opaque_batches, MeshPass::color);
    }
};

class BlendedPass final : public PassRecorder {
    bool prepare(FrameContext& frame) override {
        return frame.visible.list->batches.size() > frame.visible.list->opaque_batches;
    }

    void record(FrameContext& frame) override {
        const BatchList& list = *frame.visible.list;
        draw_batches(frame, frame.visible, list.opaque_batches, list.batches.size(),
                     MeshPass::color);
    }
};

}  // namespace

std::unique_ptr<PassRecorder> make_opaque_pass() {
    return std::make_unique<OpaquePass>();
}

std::unique_ptr<PassRecorder> make_blended_pass() {
    return std::make_unique<BlendedPass>();
}

}  // namespace vergence::render

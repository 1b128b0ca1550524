// Shows the sky wherever nothing opaque was drawn.
#include "render/passes/passes.hpp"
#include "shaders/passes.hpp"

namespace vergence::render {
namespace {

class SkyPass final : public PassRecorder {
    bool prepare(FrameContext& frame) override {
        if (!pipeline_)
            pipeline_ = frame.pipelines.request(
                {{shaders::whole_view_vert_code}, {shaders::sky_frag_code}});
        return !frame.scene.environment.background;
    }

    void record(FrameContext& frame) override {
        frame.bindings.set(binding::first_map, frame.cache.assets().sky().background(),
                           frame.fixtures.plain_sampler());
        frame.draw(*pipeline_, quad_vertices);
    }

    std::optional<PipelineId> pipeline_;
};

}  // namespace

std::unique_ptr<PassRecorder> make_sky_pass() {
    return std::make_unique<SkyPass>();
}

}  // namespace vergence::render

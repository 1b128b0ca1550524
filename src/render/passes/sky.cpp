// Shows the sky wherever nothing opaque was drawn.
#include "render/passes/passes.hpp"
#include "shaders/passes.hpp"

namespace vergence::render {
namespace {

class SkyPass final : public PassRecorder {
public:
    explicit SkyPass(Pipelines& pipelines)
        : pipeline_(
              pipelines.request({{shaders::whole_view_vert_code}, {shaders::sky_frag_code}})) {}

private:
    bool prepare(FrameContext& frame) override { return !frame.scene.environment.background; }

    void record(FrameContext& frame) override {
        frame.bindings.set(binding::first_map, frame.cache.assets().sky().background(),
                           frame.fixtures.plain_sampler());
        frame.draw(pipeline_, quad_vertices);
    }

    PipelineId pipeline_;
};

}  // namespace

std::unique_ptr<PassRecorder> make_sky_pass(Pipelines& pipelines) {
    return std::make_unique<SkyPass>(pipelines);
}

}  // namespace vergence::render

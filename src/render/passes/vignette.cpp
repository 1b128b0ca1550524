// The comfort vignette and the fade, which is a vignette with no hole.
#include "shaders/vignette.hpp"

#include "render/passes/passes.hpp"
#include "shaders/passes.hpp"

namespace vergence::render {
namespace {

class VignettePass final : public PassRecorder {
public:
    explicit VignettePass(Pipelines& pipelines)
        : pipeline_(pipelines.request(effect_pipeline(shaders::vignette))) {}

private:
    bool prepare(FrameContext& frame) override {
        return frame.scene.overlays.vignette.strength > 0 || frame.scene.overlays.fade.a > 0;
    }

    void record(FrameContext& frame) override {
        const auto draw = [&](const Color& color, float strength, Angle inner, Angle outer) {
            if (!(strength > 0)) return;
            frame.draw(pipeline_, quad_vertices, 1,
                       {extend(color.rgb(), std::min(strength, 1.0F)),
                        {inner.radians(), std::max(outer, inner + 0.01_deg).radians()}});
        };
        const Vignette& vignette = frame.scene.overlays.vignette;
        draw(vignette.color, vignette.strength, vignette.inner, vignette.outer);
        draw(frame.scene.overlays.fade, frame.scene.overlays.fade.a, -2_deg, -1_deg);
    }

    PipelineId pipeline_;
};

}  // namespace

PipelineDescription effect_pipeline(const EffectShader& shader) {
    return {.vertex = {shaders::whole_view_vert_code},
            .fragment = shader.fragment,
            .features = feature::blended,
            .blend = Blend::alpha};
}

std::unique_ptr<PassRecorder> make_vignette_pass(Pipelines& pipelines) {
    return std::make_unique<VignettePass>(pipelines);
}

}  // namespace vergence::render

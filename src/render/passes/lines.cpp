// The scene's debug lines.
#include "render/passes/passes.hpp"
#include "shaders/passes.hpp"

namespace vergence::render {
namespace {

class LinePass final : public PassRecorder {
public:
    explicit LinePass(Pipelines& pipelines)
        : pipeline_(pipelines.request({.vertex = {shaders::lines_vert_code},
                                       .fragment = {shaders::plain_frag_code},
                                       .topology = Topology::lines,
                                       .blend = Blend::alpha})) {}

private:
    bool prepare(FrameContext& frame) override {
        const std::vector<Line>& lines = frame.scene.overlays.lines;
        if (lines.empty()) return false;
        const Scratch<Vec4> ends = frame.slot.scratch<Vec4>(4 * lines.size());
        Vec4* next = ends.data;
        for (const Line& line : lines) {
            for (const Point<World>& end : {line.from, line.to}) {
                *next++ = extend(end.xyz(), 1);
                *next++ = line.color.rgba();
            }
        }
        ends_ = ends.range;
        return true;
    }

    void record(FrameContext& frame) override {
        frame.bindings.set(binding::items, ends_);
        frame.draw(pipeline_, static_cast<std::uint32_t>(2 * frame.scene.overlays.lines.size()));
    }

    BufferRange ends_{};
    PipelineId pipeline_;
};

}  // namespace

std::unique_ptr<PassRecorder> make_line_pass(Pipelines& pipelines) {
    return std::make_unique<LinePass>(pipelines);
}

}  // namespace vergence::render

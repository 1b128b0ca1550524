// Occlusion culling in two phases, on the GPU.
//
// What was seen in the last frame is drawn first. Every object is then tested against that depth,
// from each view's late pose, and those that show but were left out are drawn too. A guess from the
// last frame so decides only the order: the picture is always complete.
#include "render/passes/passes.hpp"
#include "render/visibility.hpp"

namespace vergence::render {
namespace {

// The tests cost about as much as a triangle for this many pixels, so smaller scenes go without.
constexpr std::uint64_t pixels_per_triangle = 16;
// Where less than this share is hidden, testing stops, and is tried again after a while.
constexpr double worthwhile_share = 0.4;
constexpr int frames_between_trials = 180;

class OcclusionPass final : public PassRecorder {
    bool prepare(FrameContext& frame) override {
        const GpuCounts& found = frame.slot.counts();
        if (found.hidden < worthwhile_share * found.tested) frames_of_rest_ = frames_between_trials;
        frames_of_rest_ = std::max(frames_of_rest_ - 1, 0);
        const auto [width, height] = frame.targets.shape.view_size;
        const std::uint64_t pixels = std::uint64_t{width} * height * frame.targets.shape.view_count;
        if (!frame.settings.occlusion || !frame.settings.culling || frames_of_rest_ > 0 ||
            frame.visible.triangles() * pixels_per_triangle < pixels)
            return false;
        pyramid_.make_room(frame);
        frame.visible.draw_in_two_phases();
        return true;
    }

    void record(FrameContext& frame) override {
        pyramid_.build(frame);
        frame.visible.reveal(frame, pyramid_);
    }

    DepthPyramid pyramid_;
    int frames_of_rest_ = 0;
};

// Draws what the test has found that the first phase left out.
class RevealedPass final : public PassRecorder {
    bool prepare(FrameContext& frame) override { return frame.visible.has_two_phases(); }
    void record(FrameContext& frame) override { frame.visible.draw_revealed(frame); }
};

}  // namespace

std::unique_ptr<PassRecorder> make_occlusion_pass() {
    return std::make_unique<OcclusionPass>();
}

std::unique_ptr<PassRecorder> make_revealed_pass() {
    return std::make_unique<RevealedPass>();
}

}  // namespace vergence::render

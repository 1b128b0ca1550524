// Outlines highlighted nodes: their silhouettes are drawn shifted all round, and then the nodes
// again on top. That suits any mesh, and the shift is an angle, so both eyes see the same width.
#include <algorithm>

#include "render/draw_meshes.hpp"
#include "render/passes/passes.hpp"
#include "render/visibility.hpp"

namespace vergence::render {
namespace {

constexpr Angle outline_width = 0.3_deg;
constexpr float fewest_outline_pixels = 1.5F;
constexpr int outline_directions = 8;

class OutlinePass final : public PassRecorder {
    bool prepare(FrameContext& frame) override {
        const SceneData& scene = frame.scene;
        if (scene.highlights.empty()) return false;
        color_of_.resize(scene.nodes.capacity());
        for_each_highlighted(
            scene, [&](std::uint32_t node, const Color& color) { color_of_[node] = &color; });
        // They are taken from what is in view, so that they are drawn again at the very same
        // detail.
        const BatchList& visible = frame.visible.batches();
        list_.objects.clear();
        list_.batches.clear();
        colors_.clear();
        for (const Batch& batch : visible.batches) {
            if (!frame.cache.groups()[batch.group].key.is_outlined) continue;
            for (const std::uint32_t node :
                 std::span(visible.objects).subspan(batch.first, batch.count)) {
                list_.batches.push_back({batch.group,
                                         static_cast<std::uint32_t>(list_.objects.size()), 1,
                                         batch.level});
                list_.objects.push_back(node);
                colors_.push_back(*color_of_[node]);
            }
        }
        list_.opaque_batches = std::ranges::count_if(list_.batches, [&](const Batch& batch) {
            return frame.cache.groups()[batch.group].description.writes_depth;
        });
        buffers_ = upload_batches(frame, list_, MeshPass::outline);
        return !list_.batches.empty();
    }

    // A node under two highlights takes the nearer.
    template <class Function>
    static void for_each_highlighted(const SceneData& scene, Function function) {
        for (const auto& highlight : scene.highlights) {
            scene.nodes.walk(highlight.first, [&](std::uint32_t node) {
                if (node != highlight.first && scene.highlights.contains(node)) return false;
                function(node, highlight.second);
                return true;
            });
        }
    }

    void record(FrameContext& frame) override {
        const float pixel = frame.viewpoint.views[0].tangents.height() / frame.block.view_size.y;
        const float shift = std::max(tan(outline_width), fewest_outline_pixels * pixel);
        for (std::size_t begin = 0, end = 0; begin < colors_.size(); begin = end) {
            while (end < colors_.size() && colors_[end] == colors_[begin]) ++end;
            list_draws(frame, list_, begin, end, MeshPass::outline, draws_);
            for (int i = 0; i < outline_directions; ++i) {
                const Angle around = degrees(360 * i / outline_directions);
                draw_meshes(
                    frame, draws_, buffers_, MeshPass::outline,
                    {extend(colors_[begin].rgb(), 1), {cos(around) * shift, sin(around) * shift}});
            }
        }
        list_draws(frame, list_, 0, list_.opaque_batches, MeshPass::color, draws_);
        draw_meshes(frame, draws_, buffers_, MeshPass::color);
    }

    std::vector<const Color*> color_of_;
    BatchList list_;
    std::vector<Color> colors_;
    DrawBuffers buffers_;
    std::vector<Draw> draws_;
};

}  // namespace

std::unique_ptr<PassRecorder> make_outline_pass() {
    return std::make_unique<OutlinePass>();
}

}  // namespace vergence::render

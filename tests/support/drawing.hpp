// The least that draws a scene on any runtime, for testing runtimes.
#pragma once

#include <vergence/gpu/target_images.hpp>
#include <vergence/render/renderer.hpp>
#include <vergence/scene/scene.hpp>
#include <vergence/scene/shapes.hpp>
#include <vergence/xr/interop/device_binding.hpp>

namespace vergence::test {

/// Boxes of many colours and heights all round the origin, so that no two views look alike.
inline Scene ring_of_boxes() {
    Scene scene;
    scene.environment().background = Color{0.1F, 0.2F, 0.5F};
    const MeshId box = scene.add(make_box({0.6F, 0.6F, 0.6F}));
    for (int i = 0; i < 24; ++i) {
        const Color color{0.2F + 0.4F * (i % 3), 0.25F * (i % 5), 0.8F * (i % 2)};
        scene.add_node(
            {.mesh = box,
             .material = scene.add(Material{.base_color = color, .shading = Shading::unlit}),
             .position = {3 * sin(degrees(15 * i)), 3 * cos(degrees(15 * i)), 0.8F * (i % 4)}});
    }
    return scene;
}

class Drawing final : public DeviceBinding {
public:
    RenderSettings settings{.shadows = false};
    bool keeps_picture = false;
    Image picture;  ///< Of the last frame, if it is kept.
    std::vector<Layer> layers;

    /// Draws and submits, with the stage at the world's origin. Returns whether it could.
    bool draw(Runtime& runtime, const Frame& frame, const Scene& scene) {
        if (!frame.should_render) return false;
        if (!renderer_) renderer_.emplace(*device(), settings);
        if (renderer_->settings().stereo != settings.stereo &&
            settings.stereo != StereoMode::automatic)
            renderer_->set_settings(settings);
        if (masks_ != runtime.info().masks.hidden) {
            masks_ = runtime.info().masks.hidden;
            renderer_->set_hidden_areas(masks_);
        }
        const ViewTargets* targets =
            runtime.acquire_targets(renderer_->target_layout(), runtime.recommended_view_size());
        if (targets == nullptr) return false;

        Tracked<Head> head;
        PerHand<HandState> hands;
        runtime.locate_late(head, hands);
        const auto head_to_world = to_affine(head * Pose<Stage, World>{});
        renderer_->record(scene, {head_to_world, frame.views}, *targets);
        renderer_->submit(scene, head_to_world);
        if (keeps_picture) picture = gpu::read_color(*device(), *targets);
        runtime.submit({.head = head, .views = frame.views, .layers = layers});
        return true;
    }

    void close() noexcept override {
        renderer_.reset();
        masks_.clear();
        DeviceBinding::close();
    }

private:
    std::optional<Renderer> renderer_;
    std::vector<HiddenArea> masks_;
};

}  // namespace vergence::test

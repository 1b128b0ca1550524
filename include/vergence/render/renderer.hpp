// Draws a scene into every view at once.
#pragma once

#include <memory>
#include <span>

#include <vergence/core/view_targets.hpp>
#include <vergence/image/image.hpp>
#include <vergence/render/path.hpp>
#include <vergence/render/settings.hpp>
#include <vergence/stereo/view_volume.hpp>

namespace vergence {

class Scene;

namespace gpu {
class Device;
}

/// A cache of whatever scene it is given: it can be made anew, or given another scene, at any time.
/// At most two frames are in flight. The device must outlive it. After an error from the GPU, make
/// a new one.
class Renderer {
public:
    explicit Renderer(const gpu::Device& device, const RenderSettings& settings = {});
    ~Renderer();

    /// With the stereo mode, sample count and foveation that are really in use.
    const RenderSettings& settings() const;
    void set_settings(const RenderSettings& settings);
    /// Cheap enough to call for every frame. The default is `forward_path()`.
    void set_path(const RenderPath& path);
    /// What the stereo mode draws into.
    TargetLayout target_layout() const;
    /// One for each view, or none at all.
    void set_hidden_areas(std::span<const HiddenArea> areas);

    /// Culls, uploads what changed and records the frame. `time` is for custom materials.
    void record(const Scene& scene, const Viewpoint& viewpoint, const ViewTargets& targets,
                Duration time = {}, const LateMargin& margin = {});
    /// Sends the recorded frame to the GPU. Nodes that have moved since are drawn where they are
    /// now, and the head at `late_head_to_world` if that is within the margin. Returns whether it
    /// was, so that the runtime can be told which pose was drawn.
    bool submit(const Scene& scene, const Affine<Head, World>& late_head_to_world);

    /// Waits until only the last frame is in flight. `record` does so too, but input that is read
    /// after the wait is fresher.
    void wait_for_room();

    /// Draws one complete frame into images of its own, and returns the views side by side.
    Image snapshot(const Scene& scene, const Viewpoint& viewpoint, PixelSize view_size);

    /// Returns once the GPU has finished every frame, and completes `stats`. Call it before
    /// destroying their targets.
    void wait_idle();
    const RenderStats& stats() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace vergence

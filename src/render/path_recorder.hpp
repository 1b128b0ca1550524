// Records a render path, keeping neighbouring stereo passes in one Vulkan render pass.
#pragma once

#include <vergence/render/path.hpp>

#include "render/frame_context.hpp"

namespace vergence::render {

/// Throws `bad_argument` for a pass that cannot run as it is described.
void check_path(const RenderPath& path);

bool has_pass(const RenderPath& path, BuiltInPass pass);

class PathRecorder {
public:
    PathRecorder(const std::vector<HiddenArea>& hidden_areas, Pipelines& pipelines);

    void prepare(const RenderPath& path, FrameContext& frame);
    void record(FrameContext& frame);

private:
    void record_stretch(FrameContext& frame, std::span<const Pass* const> passes,
                        const Stretch& stretch);
    void record_pass(FrameContext& frame, const Pass& pass);

    std::array<std::unique_ptr<PassRecorder>, 11> built_in_;  // In the order of `BuiltInPass`.
    std::vector<const Pass*> active_;
};

}  // namespace vergence::render

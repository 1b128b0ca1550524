// Giving a runtime the host's OpenGL context.
#pragma once

#include <vergence/xr/runtime.hpp>

namespace vergence {

/// Stands for the thread's current context: OpenGL 4.5 or later, through GLX or WGL. It must be
/// current whenever the runtime is opened, used or destroyed.
///
/// Targets are texture names, with their origin at the bottom left as is usual in OpenGL. Draw
/// linear light into them with `GL_FRAMEBUFFER_SRGB` enabled. A host that keeps framebuffers of
/// them overrides `finish_work` to delete those.
class OpenGlBinding : public GraphicsBinding {
public:
    void finish_work() override {}
    void close() noexcept override {}
};

}  // namespace vergence

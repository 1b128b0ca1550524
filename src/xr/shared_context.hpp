// The host's OpenGL context, while a runtime uses it.
#pragma once

#include <GL/glcorearb.h>

#include <vergence/xr/interop/opengl.hpp>

namespace vergence {

/// What GLX has for the current context, in types that need none of Xlib's headers.
struct GlxHandles {
    void* display = nullptr;
    std::uint32_t visual = 0;
    void* config = nullptr;
    unsigned long drawable = 0;
    void* context = nullptr;
};

/// Leaves the context's state as it finds it, and closes the binding when destroyed. The library is
/// opened at run time, so a Vulkan program does not need it.
class SharedContext {
public:
    /// Throws `no_gpu` unless a context of OpenGL 4.5 or later is current.
    explicit SharedContext(OpenGlBinding& host);
    SharedContext(const SharedContext&) = delete;
    SharedContext& operator=(const SharedContext&) = delete;
    ~SharedContext();

    const GlxHandles& handles() const { return handles_; }

    /// It lasts until `delete_textures`. Throws `over_limit` or `gpu_out_of_memory`.
    NativeImage make_texture(const TargetShape& shape, GLenum format);
    void delete_textures() noexcept;
    void upload(const Image& picture, NativeImage texture) const;
    /// Waits for the host's work and the runtime's.
    void finish_work(const Log& log) noexcept;

private:
    OpenGlBinding& host_;
    GlxHandles handles_;
    std::vector<GLuint> textures_;
};

}  // namespace vergence

// The host's OpenGL context, while a runtime uses it.
#pragma once

#include <GL/glcorearb.h>

#include <vergence/xr/interop/opengl.hpp>

#include "xr/native_context.hpp"

namespace vergence {

/// Leaves the context's state as it finds it, and closes the binding when destroyed.
class SharedContext {
public:
    /// Throws `no_gpu` unless a context of OpenGL 4.5 or later is current.
    explicit SharedContext(OpenGlBinding& host);
    SharedContext(const SharedContext&) = delete;
    SharedContext& operator=(const SharedContext&) = delete;
    ~SharedContext();

    const NativeContext& handles() const { return handles_; }

    /// It lasts until `delete_textures`. Throws `over_limit` or `gpu_out_of_memory`.
    NativeImage make_texture(const TargetShape& shape, GLenum format);
    void delete_textures() noexcept;
    void upload(const Image& picture, NativeImage texture) const;
    /// Waits for the host's work and the runtime's.
    void finish_work(const Log& log) noexcept;

private:
    OpenGlBinding& host_;
    NativeContext handles_;
    std::vector<GLuint> textures_;
};

}  // namespace vergence

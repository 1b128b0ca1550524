#include "xr/shared_context.hpp"

#include <utility>

#include "core/fail.hpp"

namespace vergence {
namespace {

GLint gl_integer(GLenum name) {
    GLint value = 0;
    gl_function<PFNGLGETINTEGERVPROC>("glGetIntegerv")(name, &value);
    return value;
}

}  // namespace

SharedContext::SharedContext(OpenGlBinding& host)
    : host_(host), handles_(current_native_context()) {
    const std::pair version{gl_integer(GL_MAJOR_VERSION), gl_integer(GL_MINOR_VERSION)};
    if (version < std::pair{4, 5}) {
        fail(ErrorCode::no_gpu, "the OpenGL context has version {}.{}; make one of 4.5 or later",
             version.first, version.second);
    }
}

SharedContext::~SharedContext() {
    delete_textures();
    host_.close();
}

NativeImage SharedContext::make_texture(const TargetShape& shape, GLenum format) {
    const auto [width, height] = shape.image_size();
    const auto largest = static_cast<std::uint32_t>(gl_integer(GL_MAX_TEXTURE_SIZE));
    if (width > largest || height > largest) {
        fail(ErrorCode::over_limit, "an image of {} x {} pixels is past this GPU's limit of {}",
             width, height, largest);
    }
    const bool is_array = shape.layer_count() > 1;
    GLuint& texture = textures_.emplace_back();
    gl_function<PFNGLCREATETEXTURESPROC>("glCreateTextures")(
        is_array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D, 1, &texture);
    if (is_array) {
        gl_function<PFNGLTEXTURESTORAGE3DPROC>("glTextureStorage3D")(texture, 1, format, width,
                                                                     height, shape.layer_count());
    } else {
        gl_function<PFNGLTEXTURESTORAGE2DPROC>("glTextureStorage2D")(texture, 1, format, width,
                                                                     height);
    }
    // Not glGetError, which would take an error of the host's own from it.
    GLint has_storage = GL_FALSE;
    gl_function<PFNGLGETTEXTUREPARAMETERIVPROC>("glGetTextureParameteriv")(
        texture, GL_TEXTURE_IMMUTABLE_FORMAT, &has_storage);
    if (has_storage == GL_FALSE) {
        fail(ErrorCode::gpu_out_of_memory, "OpenGL has no room for an image of {} x {} pixels",
             width, height);
    }
    return texture;
}

void SharedContext::delete_textures() noexcept {
    gl_function<PFNGLDELETETEXTURESPROC>("glDeleteTextures")(static_cast<GLsizei>(textures_.size()),
                                                             textures_.data());
    textures_.clear();
}

void SharedContext::upload(const Image& picture, NativeImage texture) const {
    std::vector<Pixel> bottom_first;
    bottom_first.reserve(picture.pixels.size());
    for (std::uint32_t y = picture.height; y-- > 0;) {
        const Pixel* row = &picture.at(0, y);
        bottom_first.insert(bottom_first.end(), row, row + picture.width);
    }

    // The host's settings for reading pixels are swapped for plain ones, and back.
    GLint buffer = 0;
    std::array<std::pair<GLenum, GLint>, 4> settings{{{GL_UNPACK_ALIGNMENT, 4},
                                                      {GL_UNPACK_ROW_LENGTH, 0},
                                                      {GL_UNPACK_SKIP_ROWS, 0},
                                                      {GL_UNPACK_SKIP_PIXELS, 0}}};
    const auto swap_settings = [&] {
        gl_function<PFNGLBINDBUFFERPROC>("glBindBuffer")(
            GL_PIXEL_UNPACK_BUFFER,
            std::exchange(buffer, gl_integer(GL_PIXEL_UNPACK_BUFFER_BINDING)));
        for (auto& [name, value] : settings) {
            gl_function<PFNGLPIXELSTOREIPROC>("glPixelStorei")(
                name, std::exchange(value, gl_integer(name)));
        }
    };
    swap_settings();
    gl_function<PFNGLTEXTURESUBIMAGE2DPROC>("glTextureSubImage2D")(
        static_cast<GLuint>(texture), 0, 0, 0, picture.width, picture.height, GL_RGBA,
        GL_UNSIGNED_BYTE, bottom_first.data());
    swap_settings();
}

void SharedContext::finish_work(const Log& log) noexcept {
    try {
        host_.finish_work();
        gl_function<PFNGLFINISHPROC>("glFinish")();
    } catch (const Error& error) {
        log.warning(error.what());
    }
}

}  // namespace vergence

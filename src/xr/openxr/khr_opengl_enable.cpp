#include "xr/openxr/graphics.hpp"
#include "xr/shared_context.hpp"

namespace vergence::openxr {
namespace {

// XrGraphicsBindingOpenGLWin32KHR or XlibKHR, whose declarations need the system's headers.
struct NativeBinding {
#ifdef _WIN32
    XrStructureType type = XR_TYPE_GRAPHICS_BINDING_OPENGL_WIN32_KHR;
#else
    XrStructureType type = XR_TYPE_GRAPHICS_BINDING_OPENGL_XLIB_KHR;
#endif
    const void* next = nullptr;
    NativeContext handles{};
};

class OpenGlGraphics final : public Graphics {
public:
    OpenGlGraphics(OpenGlBinding& host, Log log)
        : shared_(host), log_(std::move(log)), binding_{.handles = shared_.handles()} {}

    const void* session_binding() const override { return &binding_; }

    Formats choose_formats(const std::vector<std::int64_t>& offered) const override {
        Formats formats{.color = first_of(offered, {GL_SRGB8_ALPHA8, GL_RGBA16F, GL_RGBA16}),
                        .depth = first_of(offered, {GL_DEPTH_COMPONENT32F}),
                        .layer = first_of(offered, {GL_SRGB8_ALPHA8})};
        if (formats.color == 0) formats.color = first_of(offered, {GL_RGBA8});
        if (formats.depth == 0) {
            formats.depth = first_of(
                offered, {GL_DEPTH32F_STENCIL8, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT24});
        }
        return formats;
    }

    std::vector<NativeImage> images_of(XrSwapchain swapchain) const override {
        std::vector<NativeImage> images;
        for (const auto& image : list_images(
                 swapchain, XrSwapchainImageOpenGLKHR{XR_TYPE_SWAPCHAIN_IMAGE_OPENGL_KHR})) {
            images.push_back(image.image);
        }
        return images;
    }

    void upload(const Image& picture, NativeImage image, std::int64_t /*format*/) override {
        shared_.upload(picture, image);
    }

    void finish_work() noexcept override { shared_.finish_work(log_); }

private:
    SharedContext shared_;
    Log log_;
    NativeBinding binding_;
};

}  // namespace

std::unique_ptr<Graphics> open_opengl(const Instance& instance, OpenGlBinding& binding,
                                      const Log& log) {
    XrGraphicsRequirementsOpenGLKHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_OPENGL_KHR};
    check(VERGENCE_XR_FUNCTION(instance, xrGetOpenGLGraphicsRequirementsKHR)(
              instance.get(), instance.system(), &needs),
          "asking what it needs of OpenGL");
    return std::make_unique<OpenGlGraphics>(binding, log);
}

}  // namespace vergence::openxr

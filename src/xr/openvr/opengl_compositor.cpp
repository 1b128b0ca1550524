#include "xr/connection.hpp"
#include "xr/openvr/compositor.hpp"
#include "xr/shared_context.hpp"

namespace vergence::openvr {
namespace {

class OpenGlCompositor final : public Compositor {
public:
    OpenGlCompositor(OpenGlBinding& host, const Log& log) : log_(log), shared_(host) {}

    void finish_work() noexcept override { shared_.finish_work(log_); }

private:
    ViewTargets make_targets(const TargetShape& shape, bool has_depth) override {
        shared_.delete_textures();
        ViewTargets targets{.shape = shape,
                            .color_format = GL_SRGB8_ALPHA8,
                            .depth_format = has_depth ? GL_DEPTH_COMPONENT32F : 0,
                            .generation = new_generation()};
        for (std::uint32_t image = 0; image < shape.image_count(); ++image) {
            targets.color.push_back(shared_.make_texture(shape, GL_SRGB8_ALPHA8));
            if (has_depth)
                targets.depth.push_back(shared_.make_texture(shape, GL_DEPTH_COMPONENT32F));
        }
        return targets;
    }

    // The handle is the texture's name itself.
    EyeImages describe(const ViewTargets& targets, EVREye eye) override {
        const auto handle = [&](const PerView<NativeImage>& images) {
            return reinterpret_cast<void*>(images.empty() ? 0
                                                          : images[targets.shape.image_of(eye)]);
        };
        return {ETextureType_TextureType_OpenGL, EVRSubmitFlags_Submit_GlArrayTexture,
                handle(targets.color), handle(targets.depth)};
    }

    const Log& log_;
    SharedContext shared_;
};

}  // namespace

std::unique_ptr<Compositor> opengl_compositor(OpenGlBinding& host, const Log& log) {
    return std::make_unique<OpenGlCompositor>(host, log);
}

}  // namespace vergence::openvr

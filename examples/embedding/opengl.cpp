// usage: raw_opengl [openxr|openvr]
// A plain OpenGL renderer with its own context, in VR, drawing both eyes in one pass.
#include <utility>

#include <vergence/core/files.hpp>
#include <vergence/xr/interop/opengl.hpp>

#include "game.hpp"
#include "gl_functions.hpp"

namespace game {

class OpenGlRenderer : public OpenGlBinding {
public:
    static constexpr ClipConvention clip = reversed_clip;
    static constexpr bool submits_depth = true;

    OpenGlRenderer() {
#ifdef __linux__
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11");
#endif
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_Init(SDL_INIT_VIDEO);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
        SDL_Window* window =
            SDL_CreateWindow("", 0, 0, 1, 1, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
        if (window == nullptr || SDL_GL_CreateContext(window) == nullptr)
            throw Error(ErrorCode::no_gpu, SDL_GetError());

        GLuint pipeline = 0, vertices = 0;
        glCreateProgramPipelines(1, &pipeline);
        glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT,
                           compile(GL_VERTEX_SHADER, "/cubes.vert"));
        glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT,
                           compile(GL_FRAGMENT_SHADER, "/cubes.frag"));
        glBindProgramPipeline(pipeline);
        glCreateVertexArrays(1, &vertices);
        glBindVertexArray(vertices);
        glCreateBuffers(1, &uniforms_);
        glCreateFramebuffers(1, &framebuffer_);
        glCreateRenderbuffers(1, &own_depth_);

        glEnable(GL_FRAMEBUFFER_SRGB);
        glEnable(GL_CLIP_DISTANCE0);  // These two keep each eye to its own half.
        glEnable(GL_CLIP_DISTANCE1);
        glEnable(GL_DEPTH_TEST);
        glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
        glDepthFunc(GL_GREATER);
        glClearDepth(0);
        glClearColor(0.02F, 0.03F, 0.06F, 1);
    }
    ~OpenGlRenderer() override { SDL_Quit(); }

    void draw(const ViewTargets& targets, const Uniforms& uniforms,
              std::span<const Batch> batches) {
        const auto [width, height] = targets.shape.image_size();
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
        glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, targets.color[0], 0);
        if (!targets.depth.empty()) {
            glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, targets.depth[0], 0);
        } else if (std::exchange(generation_, targets.generation) != targets.generation) {
            glNamedRenderbufferStorage(own_depth_, GL_DEPTH_COMPONENT32F, width, height);
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                      own_depth_);
        }
        glViewport(0, 0, width, height);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        glNamedBufferData(uniforms_, sizeof uniforms, &uniforms, GL_STREAM_DRAW);
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms_);
        for (const Batch& batch : batches) {
            const auto [count, first] = instances_of(batch, 2);
            glDrawArraysInstancedBaseInstance(GL_TRIANGLES, 0, cube_vertices, count, first);
        }
    }

private:
    // OpenGL has no #include, so the library's text is put in its place.
    static GLuint compile(GLenum stage, const std::string& file) {
        std::string text = read_file(OWN_SHADERS + file, 1 << 16);
        for (const std::string name : {"vergence/stereo.glsl", "vergence/prelude.glsl"}) {
            const std::string include = "#include \"" + name + '"';
            if (const auto at = text.find(include); at != std::string::npos)
                text.replace(at, include.size(), read_file(VERGENCE_SHADERS "/" + name, 1 << 16));
        }
        const char* source = text.c_str();
        const GLuint program = glCreateShaderProgramv(stage, 1, &source);
        GLint is_linked = GL_FALSE;
        glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
        if (is_linked) return program;
        std::array<char, 1024> log{};
        glGetProgramInfoLog(program, log.size(), nullptr, log.data());
        throw Error(ErrorCode::gpu_failure, log.data());
    }

    GLuint uniforms_ = 0, framebuffer_ = 0, own_depth_ = 0;
    std::uint64_t generation_ = 0;
};

}  // namespace game

int main(int count, char** arguments) {
    return game::play<game::OpenGlRenderer>(count, arguments);
}

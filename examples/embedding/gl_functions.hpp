// OpenGL's functions, looked up as they are called, since Windows has only the oldest to link to. A
// larger program would use a loader such as GLAD.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <SDL.h>

#define GAME_LOOK_UP(name)                                                                      \
    inline constexpr auto name = [](auto... arguments) {                                        \
        return reinterpret_cast<decltype(&::name)>(SDL_GL_GetProcAddress(#name))(arguments...); \
    }

namespace game {

// NOLINTBEGIN(readability-identifier-naming): OpenGL's names.
GAME_LOOK_UP(glBindBufferBase);
GAME_LOOK_UP(glBindFramebuffer);
GAME_LOOK_UP(glBindProgramPipeline);
GAME_LOOK_UP(glBindVertexArray);
GAME_LOOK_UP(glClear);
GAME_LOOK_UP(glClearColor);
GAME_LOOK_UP(glClearDepth);
GAME_LOOK_UP(glClipControl);
GAME_LOOK_UP(glCreateBuffers);
GAME_LOOK_UP(glCreateFramebuffers);
GAME_LOOK_UP(glCreateProgramPipelines);
GAME_LOOK_UP(glCreateRenderbuffers);
GAME_LOOK_UP(glCreateShaderProgramv);
GAME_LOOK_UP(glCreateVertexArrays);
GAME_LOOK_UP(glDepthFunc);
GAME_LOOK_UP(glDrawArraysInstancedBaseInstance);
GAME_LOOK_UP(glEnable);
GAME_LOOK_UP(glFramebufferRenderbuffer);
GAME_LOOK_UP(glFramebufferTexture);
GAME_LOOK_UP(glGetProgramInfoLog);
GAME_LOOK_UP(glGetProgramiv);
GAME_LOOK_UP(glNamedBufferData);
GAME_LOOK_UP(glNamedRenderbufferStorage);
GAME_LOOK_UP(glUseProgramStages);
GAME_LOOK_UP(glViewport);
// NOLINTEND(readability-identifier-naming)

}  // namespace game

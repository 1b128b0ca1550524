#include "xr/native_context.hpp"

#include <array>

#include <vergence/core/platform.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

#ifdef _WIN32
constexpr const char* gl_library = "opengl32";
constexpr const char* context_maker = "WGL";
#else
constexpr const char* gl_library = "GL";
constexpr const char* context_maker = "GLX";
#endif

template <class Function>
Function* system_function(const char* name) {
    void* found = platform::library_function(gl_library, name);
    if (found == nullptr) fail(ErrorCode::no_gpu, "OpenGL's library is missing, or lacks {}", name);
    return reinterpret_cast<Function*>(found);
}

void* current_context(const char* function) {
    void* context = system_function<void*()>(function)();
    if (context == nullptr) {
        fail(ErrorCode::no_gpu,
             "no OpenGL context is current on this thread; make one through {}, not EGL, before "
             "opening the runtime",
             context_maker);
    }
    return context;
}

}  // namespace

#ifdef _WIN32

NativeContext current_native_context() {
    return {.device = system_function<void*()>("wglGetCurrentDC")(),
            .context = current_context("wglGetCurrentContext")};
}

void* find_gl_function(const char* name) {
    // The library has OpenGL 1.1, and the driver has only what came after.
    if (void* found = platform::library_function(gl_library, name)) return found;
    return system_function<void*(const char*)>("wglGetProcAddress")(name);
}

#else

NativeContext current_native_context() {
    NativeContext handles{.display = system_function<void*()>("glXGetCurrentDisplay")(),
                          .drawable = system_function<unsigned long()>("glXGetCurrentDrawable")(),
                          .context = current_context("glXGetCurrentContext")};
    constexpr int screen_name = 0x800C, config_name = 0x8013, visual_name = 0x800B;
    using Query = int(void*, void*, int, int*);
    const auto query = [&](const char* function, void* object, int name) {
        int value = 0;
        system_function<Query>(function)(handles.display, object, name, &value);
        return value;
    };
    const std::array wanted{config_name, query("glXQueryContext", handles.context, config_name), 0};
    int count = 0;
    void** configs = system_function<void**(void*, int, const int*, int*)>("glXChooseFBConfig")(
        handles.display, query("glXQueryContext", handles.context, screen_name), wanted.data(),
        &count);
    if (configs == nullptr) return handles;
    handles.config = configs[0];
    handles.visual = query("glXGetFBConfigAttrib", handles.config, visual_name);
    system_function<int(void*)>("XFree")(static_cast<void*>(configs));
    return handles;
}

void* find_gl_function(const char* name) {
    return system_function<void*(const char*)>("glXGetProcAddressARB")(name);
}

#endif

}  // namespace vergence

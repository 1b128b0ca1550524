// The thread's OpenGL context as the window system has it: WGL on Windows, and otherwise GLX. The
// library is opened at run time, so a Vulkan program does not need it.
#pragma once

#include <cstdint>

namespace vergence {

/// In the order of OpenXR's graphics binding, and in types that need no system's headers.
struct NativeContext {
#ifdef _WIN32
    void* device = nullptr;
#else
    void* display = nullptr;
    std::uint32_t visual = 0;
    void* config = nullptr;
    unsigned long drawable = 0;
#endif
    void* context = nullptr;
};

/// Throws `no_gpu` if there is none.
NativeContext current_native_context();

void* find_gl_function(const char* name);

template <class Pointer>
Pointer gl_function(const char* name) {
    return reinterpret_cast<Pointer>(find_gl_function(name));
}

}  // namespace vergence

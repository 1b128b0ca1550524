// The table that xrGetInstanceProcAddr reads, and what is wrapped around every function in it.
#pragma once

#include "simulator/openxr_runtime/host.hpp"

namespace vergence::openxr_runtime {

struct Function {
    std::string_view name;
    PFN_xrVoidFunction address;
    const char* extension = nullptr;
};

using Functions = std::vector<Function>;

Functions instance_functions();
Functions system_functions();
Functions vulkan_functions();
Functions session_functions();
Functions frame_functions();
Functions swapchain_functions();
Functions space_functions();
Functions action_functions();
Functions input_functions();
Functions device_functions();
Functions render_model_functions();

/// Runs `body` under the runtime's lock, and turns what it throws into a result.
XrResult guarded(const char* name, const std::function<XrResult(Host&)>& body) noexcept;

template <std::size_t Size>
struct FunctionName {
    constexpr FunctionName(const char (&name)[Size]) { std::copy_n(name, Size, text); }
    char text[Size]{};
};

template <FunctionName Name, auto Body, class... Arguments>
XrResult XRAPI_CALL entry_point(Arguments... arguments) {
    return guarded(Name.text, [&](Host& host) { return Body(host, arguments...); });
}

/// `body` takes the `Host`, and then the arguments that OpenXR gives the function `name`.
#define VERGENCE_FUNCTION(name, body) \
    #name, reinterpret_cast<PFN_xrVoidFunction>(static_cast<PFN_##name>(entry_point<#name, body>))

}  // namespace vergence::openxr_runtime

// Where the loader comes in.
#include <cstdlib>

#include "simulator/openxr_runtime/export.hpp"
#include "simulator/openxr_runtime/functions.hpp"

namespace vergence::openxr_runtime {
namespace {

// OpenXR's entry points carry no context, so this is the one global. It is never destroyed, since
// by then the program's Vulkan device may be gone.
struct Process {
    std::mutex lock;
    std::optional<Host> host;
};

Process& process() {
    static Process* const instance = [] {
        std::atexit([] {
            const std::unique_lock locked(process().lock, std::try_to_lock);
            auto& host = process().host;
            if (locked && host && host->current) host->save();
        });
        return new Process;
    }();
    return *instance;
}

// Settings that differ at a program's next instance start a new run.
Host& current_host() {
    auto& [lock, host] = process();
    if (host && host->current) return *host;
    const RuntimeSettings settings = RuntimeSettings::from_environment();
    if (!host || host->settings != settings) host.emplace(settings, lock);
    return *host;
}

XrResult get_function(Host& host, XrInstance handle, const char* name,
                      PFN_xrVoidFunction* address) {
    checked(address) = nullptr;
    const std::string_view wanted = &checked(name);
    const bool needs_instance =
        wanted != "xrCreateInstance" && wanted != "xrEnumerateInstanceExtensionProperties";
    if (needs_instance && !(host.current && host.current->handle == handle)) {
        return XR_ERROR_HANDLE_INVALID;
    }
    for (const auto list :
         {instance_functions, system_functions, vulkan_functions, session_functions,
          frame_functions, swapchain_functions, space_functions, action_functions, input_functions,
          device_functions, render_model_functions}) {
        for (const Function& function : list()) {
            if (function.name == wanted &&
                (function.extension == nullptr ||
                 host.current->extensions.contains(function.extension))) {
                *address = function.address;
                return XR_SUCCESS;
            }
        }
    }
    return XR_ERROR_FUNCTION_UNSUPPORTED;
}

// From the loader's specification. Its header is not installed with older SDKs.
struct NegotiationHeader {
    std::uint32_t type;
    std::uint32_t version;
    std::size_t size;
};

}  // namespace

struct LoaderInfo {
    NegotiationHeader header;
    std::uint32_t min_interface_version;
    std::uint32_t max_interface_version;
    XrVersion min_api_version;
    XrVersion max_api_version;
};

struct RuntimeRequest {
    NegotiationHeader header;
    std::uint32_t interface_version;
    XrVersion api_version;
    PFN_xrGetInstanceProcAddr get_function;
};

#define VERGENCE_NAME_CASE(name, value) \
    case name:                          \
        return #name;

std::string name_of(XrResult result) {
    switch (result) { XR_LIST_ENUM_XrResult(VERGENCE_NAME_CASE) }
    return fmt::format("XR_UNKNOWN_{}_{}", result < 0 ? "FAILURE" : "SUCCESS",
                       static_cast<int>(result));
}

std::string name_of(XrStructureType type) {
    switch (type) { XR_LIST_ENUM_XrStructureType(VERGENCE_NAME_CASE) }
    return fmt::format("XR_UNKNOWN_STRUCTURE_TYPE_{}", static_cast<int>(type));
}

XrResult guarded(const char* name, const std::function<XrResult(Host&)>& body) noexcept {
    const std::lock_guard locked(process().lock);
    try {
        Host& host = current_host();
        const std::string_view function = name;
        // The loader makes most of the look-ups, and calls what it gets without checking.
        if (function == "xrGetInstanceProcAddr" ||
            !host.report.count_call(function, host.settings)) {
            return body(host);
        }
        // A handle is gone for the program whatever the result.
        if (function.starts_with("xrDestroy")) body(host);
        return static_cast<XrResult>(host.settings.fail_with);
    } catch (const Refusal& refusal) {
        if (!refusal.sentence.empty()) {
            process().host->note_broken_rule(
                fmt::format("{} returned {}: {}", name, name_of(refusal.result), refusal.sentence));
        }
        return refusal.result;
    } catch (const std::exception& error) {
        Log().error(fmt::format("{} failed in the simulator: {}", name, error.what()));
        return XR_ERROR_RUNTIME_FAILURE;
    }
}

extern "C" VERGENCE_EXPORT XrResult XRAPI_CALL
// NOLINTNEXTLINE(readability-identifier-naming): the loader looks for this name.
xrNegotiateLoaderRuntimeInterface(const LoaderInfo* loader, RuntimeRequest* request) {
    if (loader == nullptr || request == nullptr || loader->header.size != sizeof *loader ||
        request->header.size != sizeof *request || loader->min_interface_version > 1 ||
        loader->max_interface_version < 1) {
        return XR_ERROR_INITIALIZATION_FAILED;
    }
    request->interface_version = 1;
    request->api_version = XR_MAKE_VERSION(1, 0, 0);
    request->get_function = entry_point<"xrGetInstanceProcAddr", get_function>;
    return XR_SUCCESS;
}

}  // namespace vergence::openxr_runtime

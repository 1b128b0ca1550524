#include <fmt/format.h>

#include <vergence/audio/outputs.hpp>
#include <vergence/core/error.hpp>
#include <vergence/core/platform.hpp>
#include <vergence/xr/interop/device_binding.hpp>
#include <vergence/xr/openvr.hpp>
#include <vergence/xr/openxr.hpp>

#include "commands.hpp"

namespace vergence::cli {
namespace {

// Prints what `examine` returns, or else why it failed. Returns whether it worked.
template <class Examine>
bool report_on(const char* subject, Examine examine) {
    std::vector<std::string> lines;
    bool is_well = true;
    try {
        lines = examine();
    } catch (const Error& error) {
        lines = {error.what()};
        is_well = false;
    }
    fmt::print("{:<8} {:<8} {}\n", subject, is_well ? "found" : "missing",
               printable(fmt::format("{}", fmt::join(lines, "\n" + std::string(18, ' ')))));
    return is_well;
}

std::vector<std::string> examine_gpu() {
    const gpu::Device device;
    const VkPhysicalDeviceProperties& gpu = device.properties();
    std::vector lines{fmt::format("{}, Vulkan {}.{}", gpu.deviceName,
                                  VK_API_VERSION_MAJOR(gpu.apiVersion),
                                  VK_API_VERSION_MINOR(gpu.apiVersion))};
    if (gpu.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU) {
        lines.emplace_back(
            "this draws on the CPU, too slowly for a headset; install your GPU's Vulkan driver");
    }
    return lines;
}

std::vector<std::string> examine_runtime(decltype(&open_openxr) open) {
    DeviceBinding binding;
    const RuntimeInfo info = open({.name = "Vergence doctor"}, binding)->info();
    const Capabilities& can = info.capabilities;
    std::vector<const char*> offers;
    for (const auto& [has, name] : {std::pair{can.depth, "depth"},
                                    {can.visibility_mask, "masks"},
                                    {can.hand_joints, "hand joints"},
                                    {can.eye_gaze, "eye gaze"},
                                    {can.trackers, "trackers"},
                                    {can.controller_models, "controller models"},
                                    {can.quad_layers, "quad layers"},
                                    {can.cylinder_layers, "cylinder layers"}}) {
        if (has) offers.push_back(name);
    }
    std::vector lines{info.runtime, fmt::format("{}, {} x {} pixels a view", info.headset,
                                                info.recommended_view_size.width,
                                                info.recommended_view_size.height)};
    if (info.refresh_rate > 0) lines.back() += fmt::format(" at {:.0f} Hz", info.refresh_rate);
    if (info.play_area)
        lines.push_back(
            fmt::format("a play area of {:.1f} by {:.1f} m", info.play_area->x, info.play_area->y));
    if (!offers.empty()) lines.push_back(fmt::format("offers {}", fmt::join(offers, ", ")));
    return lines;
}

std::vector<std::string> examine_desktop() {
    if (platform::has_desktop()) return {"windows can be shown"};
    throw Error(ErrorCode::no_display,
                "there is no display, so no window can be shown; --screenshot saves a picture");
}

int run_doctor() {
    const bool has_gpu = report_on("GPU", examine_gpu);
    const bool has_openxr = report_on("OpenXR", [] { return examine_runtime(open_openxr); });
    const bool has_openvr = report_on("OpenVR", [] { return examine_runtime(open_openvr); });
    report_on("Desktop", examine_desktop);
    report_on("Audio", audio_outputs);
    if (!has_gpu) {
        fmt::print("\nNothing can be drawn without a Vulkan 1.3 driver.\n");
        return 1;
    }
    fmt::print("\n'vergence view' will use {}.\n", has_openxr   ? "OpenXR"
                                                   : has_openvr ? "OpenVR"
                                                                : "the simulator");
    return 0;
}

}  // namespace

void add_doctor(CommandLine& tool) {
    tool.command("doctor",
                 "Looks for a GPU, runtimes and audio, and says what to do about what is missing.")
        .on_run(run_doctor);
}

}  // namespace vergence::cli

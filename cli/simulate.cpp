#include <algorithm>
#include <filesystem>
#include <memory>

#include <vergence/core/files.hpp>
#include <vergence/core/platform.hpp>
#include <vergence/simulator/simulator.hpp>

#include "commands.hpp"
#include "core/elevation.hpp"
#include "core/fail.hpp"
#include "core/json.hpp"
#include "core/paths.hpp"
#include "core/temporary_folder.hpp"
#include "simulator/runtime_settings.hpp"

namespace vergence::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_result_bytes = std::size_t{1} << 31;
constexpr Duration time_to_exit = seconds(20);

struct SimulateOptions {
    RuntimeSettings settings;
    std::vector<std::string> command;
};

std::string runtime_manifest() {
    const fs::path tool = to_path(platform::program_path());
    const fs::path manifest =
        (tool.parent_path() / VERGENCE_RUNTIME_FOLDER / "vergence_openxr.json").lexically_normal();
    if (!fs::exists(manifest)) {
        fail(ErrorCode::no_runtime, "the simulator's OpenXR runtime is missing: there is no '{}'",
             to_utf8(manifest));
    }
    // On Windows, OpenXR's loader opens it in the code page of the program that it is in.
    return to_utf8(plainly_spelt(manifest.parent_path()) / manifest.filename());
}

// Faults in the files are found before the program starts, which may be in another folder.
RuntimeSettings checked_settings(RuntimeSettings settings) {
    load_headset(settings.headset);
    if (std::ranges::count(headset_names(), settings.headset) == 0) {
        settings.headset = to_utf8(fs::absolute(to_path(settings.headset)));
    }
    if (!settings.script.empty()) {
        if (load_script(settings.script).empty()) {
            fail(ErrorCode::invalid_file, "script '{}' has no steps", settings.script);
        }
        settings.script = to_utf8(fs::absolute(to_path(settings.script)));
    }
    settings.fail_with = RuntimeSettings::from_environment().fail_with;
    settings.window = settings.screenshot.empty() && platform::has_desktop();
    return settings;
}

// A misspelt name would otherwise pass for a program that copes.
void check_failure_came(const RuntimeSettings& settings) {
    const Json report = Json::parse(read_file(settings.report, max_result_bytes), "the report");
    for (const auto& [function, count] : report.at("calls").members(1000)) {
        if (function == settings.fail && count.number(0, 1e18) >= settings.fail_at) return;
    }
    fail(ErrorCode::bad_argument, "nothing was failed: there was no call number {} of '{}'",
         settings.fail_at, settings.fail);
}

bool has_ended(const std::string& report) {
    return fs::exists(to_path(report)) &&
           Json::parse(read_file(report, max_result_bytes), "the report").at("ended").boolean();
}

int simulate(const SimulateOptions& options) {
    if (platform::is_openxr_runtime_fixed()) {
        fail(ErrorCode::unsupported,
             "an administrator's programs get the real OpenXR runtime and not the simulator; run "
             "this as an ordinary user");
    }
    const RuntimeSettings& asked = options.settings;
    RuntimeSettings settings = checked_settings(asked);
    // The runtime writes here, so that a run that fails leaves the user's files as they were.
    const TemporaryFolder results;
    settings.report = results.path() + "/report.json";
    if (!asked.screenshot.empty()) settings.screenshot = results.path() + "/screenshot.png";
    std::vector<std::string> environment = settings.to_environment();
    environment.push_back("XR_RUNTIME_JSON=" + runtime_manifest());
    if (settings.window && settings.script.empty()) Log().info(desktop_controls_help());

    std::optional<Duration> ended_at;
    const std::string& program = options.command[0];
    const std::optional<int> status = platform::run_program(options.command, environment, [&] {
        if (!ended_at && has_ended(settings.report)) ended_at = platform::steady_time();
        return ended_at && platform::steady_time() - *ended_at > time_to_exit;
    });
    const bool has_report = fs::exists(to_path(settings.report));
    if (has_report && !asked.report.empty()) {
        write_file(asked.report, read_file(settings.report, max_result_bytes));
    }
    if (!status) {
        fail(ErrorCode::runtime_failure, "'{}' was stopped, {} s after it was told to exit",
             program, time_to_exit.seconds());
    }
    if (*status != 0) return *status;
    if (!has_report) Log().warning(fmt::format("'{}' did not use OpenXR.", program));
    if (has_report && !asked.fail.empty()) check_failure_came(settings);
    if (asked.screenshot.empty()) return 0;
    if (!fs::exists(to_path(settings.screenshot))) {
        fail(ErrorCode::runtime_failure, "there is no screenshot: '{}' ended before its {} frame",
             program, asked.frames > 0 ? "last" : "first");
    }
    write_file(asked.screenshot, read_file(settings.screenshot, max_result_bytes));
    return 0;
}

}  // namespace

void add_simulate(CommandLine& tool) {
    const auto options = std::make_shared<SimulateOptions>();
    RuntimeSettings& settings = options->settings;
    CommandLine& command =
        tool.command("simulate", "Runs any Vulkan OpenXR program on the simulator.");
    command.option("--headset", "NAME|FILE", "The simulated headset (default: quest3)",
                   settings.headset);
    command.option("--script", "FILE",
                   "What the user does; the run ends with it, unless --frames is given",
                   settings.script);
    command.option("--frames", "N", "End the session after N rendered frames",
                   [&settings](const std::string& text) {
                       settings.frames = parse_whole_number(text, 1, 1'000'000'000);
                   });
    command.option("--render-scale", "S", "Scale the recommended view size, from 0.05 to 2",
                   [&settings](const std::string& text) {
                       settings.render_scale = parse_number(text, 0.05, 2);
                   });
    command.option("--screenshot", "FILE", "Save the last frame as a PNG, and open no window",
                   settings.screenshot);
    command.option("--report", "FILE", "Write frames, haptics and broken rules as JSON",
                   settings.report);
    command.option("--without", "EXTENSION,...", "Do not offer these OpenXR extensions",
                   settings.without);
    command.option(
        "--fail", "FUNCTION[,N]", "Fail the first call of an OpenXR function, or the Nth",
        [&settings](const std::string& text) {
            const std::size_t comma = text.find(',');
            settings.fail = text.substr(0, comma);
            if (comma == std::string::npos) return;
            settings.fail_at = parse_whole_number(text.substr(comma + 1), 1, 1'000'000'000);
        });
    command.rest("COMMAND", "The program and its arguments, after --", options->command).required =
        true;
    command.on_run([options] { return simulate(*options); });
}

}  // namespace vergence::cli

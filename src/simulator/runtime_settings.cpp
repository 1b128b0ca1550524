#include "simulator/runtime_settings.hpp"

#include <charconv>

#include <vergence/core/platform.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

std::string variable_name(const char* setting) {
    return std::string("VERGENCE_SIMULATOR_") + setting;
}

std::string text_setting(const char* setting, const std::string& absent = {}) {
    return platform::environment_variable(variable_name(setting).c_str()).value_or(absent);
}

double number_setting(const char* setting, const char* absent, double low, double high) {
    const std::string text = text_setting(setting, absent);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || *end != '\0' || !(value >= low && value <= high)) {
        fail(ErrorCode::bad_usage, "{} must be a number from {} to {}, not '{}'",
             variable_name(setting), low, high, text);
    }
    return value;
}

}  // namespace

RuntimeSettings RuntimeSettings::from_environment() {
    return {.headset = text_setting("HEADSET", std::string(default_headset_name)),
            .script = text_setting("SCRIPT"),
            .screenshot = text_setting("SCREENSHOT"),
            .report = text_setting("REPORT"),
            .without = text_setting("WITHOUT"),
            .frames = static_cast<std::uint64_t>(number_setting("FRAMES", "0", 0, 1e15)),
            .render_scale = number_setting("RENDER_SCALE", "1", 0.01, 2),
            .window = number_setting("WINDOW", "0", 0, 1) != 0,
            .fail = text_setting("FAIL"),
            .fail_at = static_cast<std::uint64_t>(number_setting("FAIL_AT", "1", 1, 1e15)),
            .fail_with = static_cast<int>(number_setting("FAIL_WITH", "-2", -2e9, 2e9))};
}

std::vector<std::string> RuntimeSettings::to_environment() const {
    const auto entry = [](const char* setting, const auto& value) {
        return fmt::format("{}={}", variable_name(setting), value);
    };
    return {entry("HEADSET", headset),
            entry("SCRIPT", script),
            entry("SCREENSHOT", screenshot),
            entry("REPORT", report),
            entry("FRAMES", frames),
            entry("RENDER_SCALE", render_scale),
            entry("WITHOUT", without),
            entry("WINDOW", window ? 1 : 0),
            entry("FAIL", fail),
            entry("FAIL_AT", fail_at),
            entry("FAIL_WITH", fail_with)};
}

}  // namespace vergence

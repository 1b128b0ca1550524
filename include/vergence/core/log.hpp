// Where messages for the user go.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace vergence {

enum class Severity : std::uint8_t { info, warning, error };

/// `text` with its control characters escaped, so that a name from a file cannot steer a terminal.
/// Line breaks are kept.
std::string printable(std::string_view text);

void log_to_standard_error(Severity severity, std::string_view message);

/// Passed by value to whatever has something to say. The sink may be called from any thread.
struct Log {
    std::function<void(Severity, std::string_view)> sink = log_to_standard_error;

    void info(std::string_view message) const { sink(Severity::info, message); }
    void warning(std::string_view message) const { sink(Severity::warning, message); }
    void error(std::string_view message) const { sink(Severity::error, message); }
};

}  // namespace vergence

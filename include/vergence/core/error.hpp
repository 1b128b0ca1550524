// The one exception that Vergence throws.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace vergence {

enum class ErrorCode : std::uint8_t {
    bad_usage,        ///< An option is unknown or out of range.
    bad_argument,     ///< A call was given a value that it cannot use.
    stale_handle,     ///< A handle is null, or what it named has been removed.
    out_of_order,     ///< A call came at the wrong point of a frame or session.
    unreadable_file,  ///< A file is missing or cannot be read.
    unwritable_file,
    invalid_file,  ///< A file breaks the rules of its format.
    unsupported,   ///< A file or request is valid, but needs something that is not available.
    over_limit,    ///< A stated limit on size, count or nesting was passed.
    no_gpu,
    gpu_failure,
    gpu_lost,
    gpu_out_of_memory,
    no_runtime,
    no_headset,
    runtime_failure,
    no_display,
};

/// `what()` names the cause, and says what to do where there is something to do.
class Error : public std::runtime_error {
public:
    Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

    ErrorCode code() const noexcept { return code_; }

private:
    ErrorCode code_;
};

}  // namespace vergence

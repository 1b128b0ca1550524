// Everything that differs between operating systems.
#pragma once

#include <optional>
#include <string>

#include <vergence/math/units.hpp>

namespace vergence::platform {

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);

/// The processor time that the calling thread has used.
Duration thread_cpu_time();

/// A clock that never jumps, counted from an arbitrary start.
Duration steady_time();

}  // namespace vergence::platform

// Everything that differs between operating systems.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <vergence/math/units.hpp>

namespace vergence::platform {

/// Nothing if the variable is unset or empty.
std::optional<std::string> environment_variable(const char* name);
/// Sets the variable unless it is set already.
void set_environment_default(const char* name, const char* value);

/// A function of the shared library `name`, such as "openvr_api", which is looked for in the usual
/// places and stays loaded. Null if the library or the function is missing.
void* library_function(const std::string& name, const char* function);

/// The processor time that the calling thread has used.
Duration thread_cpu_time();

/// A clock that never jumps, counted from an arbitrary start.
Duration steady_time();

/// The arguments of `main` after the program's name, as UTF-8. On Windows, where `main` does not
/// get that, they are read afresh, and the console is told to show UTF-8 too.
std::vector<std::string> utf8_arguments(int count, char** arguments);

/// The running program's own file.
std::string program_path();

/// Runs a command with more `NAME=value` variables and returns its exit status, or 128 and the
/// signal that ended it. Requests to terminate are passed on. `should_stop` is asked now and then,
/// and true kills the command and returns nothing. A standard input that is already at its end is
/// replaced by a silent one. Throws `unreadable_file` if the command cannot start.
std::optional<int> run_program(const std::vector<std::string>& words,
                               const std::vector<std::string>& variables,
                               const std::function<bool()>& should_stop);

/// Whether windows can be shown.
bool has_desktop();

/// Whether a person is likely to be watching standard error.
bool errors_go_to_terminal();

/// While one exists, Ctrl-C or a request to terminate is noted instead of ending the program, so
/// that it can leave in good order. A second Ctrl-C ends it at once. A handler that the program has
/// installed itself is left alone.
class InterruptCatcher {
public:
    InterruptCatcher();
    InterruptCatcher(const InterruptCatcher&) = delete;
    InterruptCatcher& operator=(const InterruptCatcher&) = delete;
    ~InterruptCatcher();

    bool caught() const;

private:
    unsigned installed_ = 0;  ///< A bit for each signal.
};

}  // namespace vergence::platform

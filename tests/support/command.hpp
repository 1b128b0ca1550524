// Running programs as a user would.
#pragma once

#include <string>
#include <vector>

namespace vergence::test {

struct CommandResult {
    int status = 0;
    std::string output;
    std::string errors;
};

/// Runs `words` through `env`, so they may start with `NAME=value` or `-u NAME`. Standard error is
/// also passed on, so that a validation message fails the test.
CommandResult run(const std::vector<std::string>& words);

/// Runs the `vergence` tool with no display.
CommandResult run_vergence(const std::vector<std::string>& arguments);

}  // namespace vergence::test

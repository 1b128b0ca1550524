// Running programs as a user would, on any system and through no shell.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace vergence::test {

struct CommandResult {
    int status = 0;
    std::string output;
    std::string errors;
};

struct RunOptions {
    std::string folder;
    /// Asked now and then. The first time that it is true, the program gets a Ctrl-C.
    std::function<bool()> interrupt_when;
    /// Likewise, but the program is killed and its status is `killed_status`.
    std::function<bool()> kill_when;
};

inline constexpr int killed_status = -1;

/// `words` may start with `NAME=value`. Standard error is also passed on, so that a validation
/// message fails the test.
CommandResult run(const std::vector<std::string>& words, const RunOptions& options = {});

/// Runs the `vergence` tool with no display.
CommandResult run_vergence(const std::vector<std::string>& arguments);

/// As `NAME=value`: what makes a program find no display.
std::vector<std::string> no_display();

/// In this process, and so in those that it starts. An empty value unsets it.
void set_variable(const std::string& name, const std::string& value);

/// While one exists, the programs that are started have one core.
class OnOneCore {
public:
    OnOneCore();
    OnOneCore(const OnOneCore&) = delete;
    OnOneCore& operator=(const OnOneCore&) = delete;
    ~OnOneCore();

private:
    std::function<void()> restore_;
};

bool is_under_wine();

/// For a test that takes the Vulkan driver away, or needs a layer.
#define SKIP_UNDER_WINE() \
    if (vergence::test::is_under_wine()) GTEST_SKIP() << "Wine has no Vulkan loader of its own"

}  // namespace vergence::test

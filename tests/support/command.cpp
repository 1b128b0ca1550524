#include "support/command.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <sched.h>
#include <unistd.h>
#endif

#include <algorithm>
#include <bit>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include <gtest/gtest.h>

#include <vergence/core/error.hpp>
#include <vergence/core/platform.hpp>

#include "core/paths.hpp"
#include "support/folders.hpp"

namespace vergence::test {

#ifdef _WIN32

namespace {

// Ctrl-C goes to all that share a console, which must not include whatever started the tests.
void prepare_to_interrupt() {
    const DWORD streams[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
    HANDLE handles[3];
    std::ranges::transform(streams, handles, GetStdHandle);
    FreeConsole();
    AllocConsole();
    for (int i = 0; i < 3; ++i) SetStdHandle(streams[i], handles[i]);
    SetConsoleCtrlHandler(nullptr, FALSE);
}

void interrupt() {
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
}

}  // namespace

std::vector<std::string> no_display() {
    return {"SDL_VIDEODRIVER=dummy"};
}

void set_variable(const std::string& name, const std::string& value) {
    _wputenv_s(to_path(name).c_str(), to_path(value).c_str());
}

OnOneCore::OnOneCore() {
    DWORD_PTR own = 0, all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
    SetProcessAffinityMask(GetCurrentProcess(), std::bit_floor(own));
    restore_ = [own] { SetProcessAffinityMask(GetCurrentProcess(), own); };
}

bool is_under_wine() {
    return platform::library_function("ntdll", "wine_get_version") != nullptr;
}

#else

namespace {

// Tests that were started in the background inherit an ignored Ctrl-C.
void prepare_to_interrupt() {
    std::signal(SIGINT, SIG_DFL);
}

// `run_program` passes it on.
void interrupt() {
    kill(getpid(), SIGINT);
}

}  // namespace

std::vector<std::string> no_display() {
    return {"DISPLAY=", "WAYLAND_DISPLAY="};
}

void set_variable(const std::string& name, const std::string& value) {
    if (value.empty()) {
        unsetenv(name.c_str());
    } else {
        setenv(name.c_str(), value.c_str(), 1);
    }
}

OnOneCore::OnOneCore() {
    cpu_set_t own{}, one{};
    sched_getaffinity(0, sizeof own, &own);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    restore_ = [own] { sched_setaffinity(0, sizeof own, &own); };
}

bool is_under_wine() {
    return false;
}

#endif

OnOneCore::~OnOneCore() {
    restore_();
}

CommandResult run(const std::vector<std::string>& words, const RunOptions& options) {
    namespace fs = std::filesystem;
    const auto is_variable = [](const std::string& word) {
        const std::size_t equals = word.find('=');
        return equals != std::string::npos && equals < word.find('/');
    };
    const auto program = std::ranges::find_if_not(words, is_variable);
    // Of two with one name, the later one counts.
    std::vector<std::string> variables;
    for (auto entry = words.begin(); entry != program; ++entry) {
        const std::string name = entry->substr(0, entry->find('=') + 1);
        std::erase_if(variables, [&](const std::string& other) { return other.starts_with(name); });
        variables.push_back(*entry);
    }
    bool has_interrupted = false;
    const auto watch = [&] {
        if (options.interrupt_when && !has_interrupted && options.interrupt_when()) {
            has_interrupted = true;
            interrupt();
        }
        return options.kill_when && options.kill_when();
    };

    if (options.interrupt_when) prepare_to_interrupt();
    const fs::path earlier_folder = fs::current_path();
    if (!options.folder.empty()) fs::current_path(to_path(options.folder));
    ::testing::internal::CaptureStdout();
    ::testing::internal::CaptureStderr();
    CommandResult result;
    try {
        result.status =
            platform::run_program({program, words.end()}, variables, watch).value_or(killed_status);
    } catch (const Error& error) {
        result.status = 127;
        std::fputs(error.what(), stderr);
    }
    result.errors = ::testing::internal::GetCapturedStderr();
    result.output = ::testing::internal::GetCapturedStdout();
    fs::current_path(earlier_folder);
    std::fputs(result.errors.c_str(), stderr);
    return result;
}

CommandResult run_vergence(const std::vector<std::string>& arguments) {
    std::vector<std::string> words = no_display();
    words.push_back(built_program("bin/vergence"));
    words.insert(words.end(), arguments.begin(), arguments.end());
    return run(words);
}

}  // namespace vergence::test

#ifdef _WIN32

#include <vergence/core/platform.hpp>

#include <windows.h>

// After windows.h, which they need.
#include <intrin.h>
#include <shellapi.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <memory>

#include "core/elevation.hpp"
#include "core/fail.hpp"
#include "core/huge_pages.hpp"
#include "core/paths.hpp"

namespace vergence::platform {
namespace {

using OwnedHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

// A signal handler can reach nothing but a global.
std::atomic<bool> interrupted = false;

// The C runtime puts the default handler back before it calls this.
void note_interrupt(int /*signal*/) {
    interrupted = true;
}

std::wstring wide(std::string_view text) {
    return to_path(text).native();
}

/// As `CommandLineToArgvW` reads it: backslashes are special only before a quote.
std::wstring quoted_word(std::string_view word) {
    // Programs that read the line themselves, such as cmd, do not expect quotes around a switch.
    if (!word.empty() && word.find_first_of(" \t\n\v\"") == word.npos) return wide(word);
    std::wstring text = L"\"";
    std::size_t backslashes = 0;
    for (const wchar_t letter : wide(word)) {
        if (letter == L'"') text.append(backslashes + 1, L'\\');
        backslashes = letter == L'\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, L'\\') + L'"';
}

std::wstring environment_with(const std::vector<std::string>& added) {
    std::vector<std::wstring> all(added.size());
    std::ranges::transform(added, all.begin(), wide);
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> inherited(
        GetEnvironmentStringsW(), FreeEnvironmentStringsW);
    for (const wchar_t* entry = inherited.get(); *entry != 0; entry += std::wcslen(entry) + 1) {
        const std::size_t name_length = std::wstring_view(entry).find(L'=', 1) + 1;
        const auto replaces = [&](const std::wstring& other) {
            return _wcsnicmp(other.c_str(), entry, name_length) == 0;
        };
        if (std::ranges::none_of(all, replaces)) all.emplace_back(entry);
    }
    std::wstring block;
    for (const std::wstring& entry : all) block.append(entry).push_back(0);
    return block + L'\0';
}

bool is_console(DWORD stream) {
    DWORD mode = 0;
    return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
}

bool input_is_at_its_end() {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    if (GetFileType(input) == FILE_TYPE_PIPE) {
        return PeekNamedPipe(input, nullptr, 0, nullptr, nullptr, nullptr) == 0;
    }
    return GetFileType(input) != FILE_TYPE_DISK && !is_console(STD_INPUT_HANDLE);
}

#ifdef _M_X64
// Threads are charged in ticks of the time stamp counter, whose rate is fixed but not published.
Duration cycle_length() {
    const Duration start = steady_time();
    const ULONG64 first = __rdtsc();
    Sleep(5);
    const auto cycles = static_cast<double>(__rdtsc() - first);
    return seconds((steady_time() - start).seconds() / cycles);
}
#endif

}  // namespace

std::optional<std::string> environment_variable(const char* name) {
    std::wstring value(GetEnvironmentVariableW(wide(name).c_str(), nullptr, 0), 0);
    if (value.size() <= 1) return std::nullopt;
    value.resize(GetEnvironmentVariableW(wide(name).c_str(), value.data(),
                                         static_cast<DWORD>(value.size())));
    return to_utf8(value);
}

void set_environment_default(const char* name, const char* value) {
    if (!environment_variable(name)) _wputenv_s(wide(name).c_str(), wide(value).c_str());
}

void* library_function(const std::string& name, const char* function) {
    // Not the current folder, which may hold a stranger's files.
    HMODULE library =
        LoadLibraryExW(wide(name + ".dll").c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return library != nullptr ? reinterpret_cast<void*>(GetProcAddress(library, function))
                              : nullptr;
}

Duration thread_cpu_time() {
#ifdef _M_X64
    // GetThreadTimes moves in steps of 16 ms, which is more than a frame.
    if (ULONG64 cycles = 0; QueryThreadCycleTime(GetCurrentThread(), &cycles) != 0) {
        static const double cycle = cycle_length().seconds();
        return seconds(static_cast<double>(cycles) * cycle);
    }
#endif
    FILETIME created, ended, kernel, user;
    GetThreadTimes(GetCurrentThread(), &created, &ended, &kernel, &user);
    const auto duration_of = [](FILETIME time) {
        return seconds((time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) * 1e-7);
    };
    return duration_of(kernel) + duration_of(user);
}

std::vector<std::string> utf8_arguments(int count, char** /*arguments*/) {
    SetConsoleOutputCP(CP_UTF8);
    const std::unique_ptr<wchar_t*[], decltype(&LocalFree)> words(
        CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
    std::vector<std::string> arguments;
    for (int i = 1; words && i < count; ++i) arguments.push_back(to_utf8(words[i]));
    return arguments;
}

std::string program_path() {
    std::wstring path(UNICODE_STRING_MAX_CHARS, 0);
    path.resize(GetModuleFileNameW(nullptr, path.data(), UNICODE_STRING_MAX_CHARS));
    return to_utf8(path);
}

std::optional<int> run_program(const std::vector<std::string>& words,
                               const std::vector<std::string>& variables,
                               const std::function<bool()>& should_stop) {
    std::wstring line;
    for (const std::string& word : words) line.append(quoted_word(word)).push_back(L' ');
    STARTUPINFOW start{.cb = sizeof start,
                       .dwFlags = STARTF_USESTDHANDLES,
                       .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                       .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                       .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    // Programs that run "until a key is pressed" take the end of the input for a key.
    SECURITY_ATTRIBUTES inheritable{sizeof inheritable, nullptr, TRUE};
    HANDLE silent_end = nullptr;
    if (input_is_at_its_end()) CreatePipe(&start.hStdInput, &silent_end, &inheritable, 0);
    const OwnedHandle ends[] = {{silent_end, CloseHandle},
                                {silent_end != nullptr ? start.hStdInput : nullptr, CloseHandle}};

    PROCESS_INFORMATION child{};
    if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT,
                       environment_with(variables).data(), nullptr, &start, &child) == 0) {
        fail(ErrorCode::unreadable_file, "cannot run '{}': {}", words.at(0),
             std::system_category().message(static_cast<int>(GetLastError())));
    }
    CloseHandle(child.hThread);
    const auto end = [](HANDLE process) {
        TerminateProcess(process, 1);
        WaitForSingleObject(process, INFINITE);
        CloseHandle(process);
    };
    const std::unique_ptr<void, decltype(end)> process(child.hProcess);
    // The console sends Ctrl-C to the child too, which is given time to leave.
    const InterruptCatcher interrupts;
    while (WaitForSingleObject(process.get(), 250) == WAIT_TIMEOUT) {
        if (should_stop()) return std::nullopt;
    }
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    return static_cast<int>(status);
}

bool has_desktop() {
    // There is no DISPLAY to unset, so this is how a user asks for no windows.
    if (environment_variable("SDL_VIDEODRIVER") == "dummy") return false;
    USEROBJECTFLAGS station{};
    GetUserObjectInformationW(GetProcessWindowStation(), UOI_FLAGS, &station, sizeof station,
                              nullptr);
    return (station.dwFlags & WSF_VISIBLE) != 0;
}

bool errors_go_to_terminal() {
    return is_console(STD_ERROR_HANDLE);
}

InterruptCatcher::InterruptCatcher() {
    for (const int signal : {SIGINT, SIGBREAK}) {
        if (const auto earlier = std::signal(signal, note_interrupt); earlier != SIG_DFL) {
            std::signal(signal, earlier);
        } else {
            installed_ |= 1U << signal;
        }
    }
}

InterruptCatcher::~InterruptCatcher() {
    for (const int signal : {SIGINT, SIGBREAK}) {
        if ((installed_ & (1U << signal)) != 0) std::signal(signal, SIG_DFL);
    }
    if (installed_ != 0) interrupted = false;
}

bool InterruptCatcher::caught() const {
    return interrupted;
}

bool is_openxr_runtime_fixed() {
    // The loader expands variables in the registry's entry, which can so hand the choice back.
    std::array<wchar_t, 64> active{};
    DWORD size = sizeof(active);
    const bool hands_back = RegGetValueW(HKEY_LOCAL_MACHINE, L"Software\\Khronos\\OpenXR\\1",
                                         L"ActiveRuntime", RRF_RT_REG_EXPAND_SZ | RRF_NOEXPAND,
                                         nullptr, active.data(), &size) == ERROR_SUCCESS &&
                            std::wstring_view(active.data()) == L"%XR_RUNTIME_JSON%";
    HANDLE token = nullptr;
    if (hands_back || OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) == 0) return false;
    TOKEN_ELEVATION elevation{};
    GetTokenInformation(token, TokenElevation, &elevation, sizeof(elevation), &size);
    CloseHandle(token);
    return elevation.TokenIsElevated != 0;
}

// Large pages need a privilege that ordinary programs lack.
void prefer_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}

}  // namespace vergence::platform

#endif

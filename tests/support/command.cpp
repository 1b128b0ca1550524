#include "support/command.hpp"

#include <sys/wait.h>

#include <cstdio>
#include <cstdlib>

#include <vergence/core/files.hpp>

#include "support/folders.hpp"

namespace vergence::test {
namespace {

std::string shell_word(const std::string& text) {
    std::string word = " '";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
    return word + "'";
}

}  // namespace

CommandResult run(const std::vector<std::string>& words) {
    constexpr std::size_t max_bytes = 1 << 28;
    const ScratchFolder folder;
    // Tests that were started in the background inherit an ignored Ctrl-C.
    std::string line = "env --default-signal=INT";
    for (const std::string& word : words) line += shell_word(word);
    line +=
        " </dev/null >" + shell_word(folder.file("out")) + " 2>" + shell_word(folder.file("err"));
    const int status = std::system(line.c_str());
    CommandResult result{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                         read_file(folder.file("out"), max_bytes),
                         read_file(folder.file("err"), max_bytes)};
    std::fputs(result.errors.c_str(), stderr);
    return result;
}

CommandResult run_vergence(const std::vector<std::string>& arguments) {
    std::vector<std::string> words{"-u", "DISPLAY", "-u", "WAYLAND_DISPLAY",
                                   built_file("bin/vergence")};
    words.insert(words.end(), arguments.begin(), arguments.end());
    return run(words);
}

}  // namespace vergence::test

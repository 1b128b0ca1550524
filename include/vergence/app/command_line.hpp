// Declaring a program's options and commands.
#pragma once

#include <deque>
#include <functional>
#include <initializer_list>
#include <list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace vergence {

/// Throws `bad_usage` unless all of `text` is a number from `low` to `high`.
double parse_number(std::string_view text, double low, double high);
/// The same for a number without a fraction.
long long parse_whole_number(std::string_view text, long long low, long long high);
/// Finite numbers between commas. Throws `bad_usage` unless there are as many as one of `counts`.
std::vector<double> parse_numbers(std::string_view text, std::initializer_list<std::size_t> counts);
/// Where `text` is in `names`, in any letter case. Throws `bad_usage` if it is not there.
std::size_t parse_choice(std::string_view text, const std::vector<std::string>& names);

/// A program or one of its commands. The variables given to it must outlive `run`.
class CommandLine {
public:
    /// May throw an `Error`, whose message is then given the option's name.
    using Take = std::function<void(const std::string&)>;

    struct Option {
        std::string names;       ///< Such as "-o,--output". One without dashes is positional.
        std::string value_name;  ///< For the help. Empty for a flag.
        std::string help;
        Take take;
        bool required = false;
        bool repeats = false;
    };

    CommandLine(std::string name, std::string summary)
        : name_(std::move(name)), summary_(std::move(summary)) {}

    /// Once there are commands, the user must name one.
    CommandLine& command(std::string name, std::string summary);
    /// What to do when the options have been read. It returns the exit status.
    void on_run(std::function<int()> action) { action_ = std::move(action); }

    Option& flag(std::string names, std::string help, bool& value);
    Option& option(std::string names, std::string value_name, std::string help, Take take);
    Option& option(std::string names, std::string value_name, std::string help, std::string& value);
    /// All the remaining positional words. Those after `--` are taken exactly as they are.
    Option& rest(std::string name, std::string help, std::vector<std::string>& words);

    template <class Value>
    Option& choice(
        std::string names, std::string help, Value& value,
        const std::vector<std::pair<std::string, std::type_identity_t<Value>>>& choices) {
        std::vector<std::string> words;
        std::string value_name;
        for (const auto& entry : choices) {
            value_name += (words.empty() ? "" : "|") + entry.first;
            words.push_back(entry.first);
        }
        return option(std::move(names), value_name, std::move(help),
                      [&value, words, choices](const std::string& text) {
                          value = choices[parse_choice(text, words)].second;
                      });
    }

    /// Reads the arguments, which leave out the program's name, and runs the chosen command's
    /// action. `--help` prints the help instead. Throws `bad_usage`.
    int run(const std::vector<std::string>& arguments) const;
    /// The same for one line, with quotes around the arguments that hold spaces.
    int run(const std::string& line) const;
    /// Takes options from an environment variable now, if it is set.
    void read_variable(const char* variable) const;
    /// Has `run` do that first, so that the arguments override the variable.
    void use_variable(const char* variable) { variable_ = variable; }

private:
    friend class CommandLineParser;
    std::string name_;
    std::string summary_;
    std::deque<Option> options_;
    std::list<CommandLine> commands_;
    std::function<int()> action_;
    const char* variable_ = nullptr;
};

/// For `main`: returns what `body` does, or reports its exception on standard error and returns 2
/// for bad usage and 1 for anything else.
int exit_status_of(const std::function<int()>& body);

}  // namespace vergence

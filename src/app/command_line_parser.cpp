// The one place that includes CLI11, which takes long to compile.
#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <vergence/app/command_line.hpp>

#include "core/fail.hpp"

namespace vergence {

class CommandLineParser {
public:
    explicit CommandLineParser(const CommandLine& program)
        : program_(program), parser_(program.summary_, program.name_) {
        parser_.allow_windows_style_options(false);
        parser_.get_formatter()->column_width(32);
        declare(program, parser_);
    }

    int run(std::vector<std::string> arguments) {
        const CommandLine& chosen = choose(arguments);
        const std::string called =
            &chosen == &program_ ? chosen.name_ : program_.name_ + " " + chosen.name_;
        std::vector<std::string> literal = split_off_literal_words(chosen, arguments);
        std::ranges::reverse(arguments);
        try {
            parser_.parse(arguments);
        } catch (const CLI::CallForHelp&) {
            std::fputs(parser_.help().c_str(), stdout);
            return 0;
        } catch (const CLI::ExtrasError&) {
            // Its own message has the words backwards.
            fail(ErrorCode::bad_usage, "'{}' was not expected; see '{} --help'",
                 fmt::join(parser_.remaining(true), " "), called);
        } catch (const CLI::ParseError& error) {
            fail(ErrorCode::bad_usage, "{}; see '{} --help'", error.what(), called);
        }
        if (chosen.variable_ != nullptr) chosen.read_variable(chosen.variable_);
        CLI::App& parsed = &chosen == &program_ ? parser_ : *parser_.get_subcommand(chosen.name_);
        for (const CommandLine::Option& option : chosen.options_) {
            const std::string name = option.names.substr(option.names.rfind(',') + 1);
            std::vector<std::string> values = parsed.get_option(name)->results();
            if (option.repeats) values.insert(values.end(), literal.begin(), literal.end());
            if (option.required && values.empty()) {
                fail(ErrorCode::bad_usage, "{} is required; see '{} --help'", name, called);
            }
            for (const std::string& value : values) take(option, name, value);
        }
        if (chosen.action_) return chosen.action_();
        if (chosen.commands_.empty()) return 0;
        fail(ErrorCode::bad_usage, "name a command\n\n{}", parser_.help());
    }

private:
    static void declare(const CommandLine& line, CLI::App& parser) {
        for (const CommandLine::Option& option : line.options_) {
            const std::string help = option.help + (option.required ? " (required)" : "");
            if (option.value_name.empty()) {
                parser.add_flag(option.names, help)->disable_flag_override();
                continue;
            }
            CLI::Option* added = parser.add_option(option.names, CLI::callback_t{}, help);
            added->type_name(option.value_name);
            added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
            if (option.repeats) added->expected(1, -1)->allow_extra_args();
        }
        for (const CommandLine& command : line.commands_) {
            declare(command, *parser.add_subcommand(command.name_, command.summary_));
        }
        parser.require_subcommand(0, 1);
    }

    const CommandLine& choose(const std::vector<std::string>& arguments) const {
        if (program_.commands_.empty() || arguments.empty() || arguments[0].starts_with('-')) {
            return program_;
        }
        std::string names;
        for (const CommandLine& command : program_.commands_) {
            if (command.name_ == arguments[0]) return command;
            names += (names.empty() ? "" : ", ") + command.name_;
        }
        fail(ErrorCode::bad_usage, "there is no command '{}'; the commands are {}", arguments[0],
             names);
    }

    // CLI11 would read a word in square brackets as a list, even after `--`.
    static std::vector<std::string> split_off_literal_words(const CommandLine& chosen,
                                                            std::vector<std::string>& arguments) {
        const auto mark = std::ranges::find(arguments, "--");
        if (mark == arguments.end() ||
            std::ranges::none_of(chosen.options_, &CommandLine::Option::repeats)) {
            return {};
        }
        std::vector<std::string> words(mark + 1, arguments.end());
        arguments.erase(mark, arguments.end());
        return words;
    }

    static void take(const CommandLine::Option& option, const std::string& name,
                     const std::string& value) {
        try {
            option.take(value);
        } catch (const Error& error) {
            fail(error.code(), "{}: {}", name, error.what());
        }
    }

    const CommandLine& program_;
    CLI::App parser_;
};

int CommandLine::run(const std::vector<std::string>& arguments) const {
    return CommandLineParser(*this).run(arguments);
}

int CommandLine::run(const std::string& line) const {
    std::vector<std::string> arguments = CLI::detail::split_up(line);
    std::erase(arguments, "");
    return run(arguments);
}

}  // namespace vergence

#include <vergence/app/command_line.hpp>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstdio>
#include <span>

#include <fmt/format.h>

#include <vergence/core/log.hpp>
#include <vergence/core/platform.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

double to_finite_number(std::string_view text) {
    std::string_view digits = text;
    while (digits.starts_with(' ')) digits.remove_prefix(1);
    while (digits.ends_with(' ')) digits.remove_suffix(1);
    if (digits.starts_with('+') && !digits.starts_with("+-")) digits.remove_prefix(1);
    double value = 0;
    const char* first = std::to_address(digits.begin());
    const auto [end, problem] = std::from_chars(first, first + digits.size(), value);
    if (problem != std::errc{} || end != first + digits.size() || !std::isfinite(value)) {
        fail(ErrorCode::bad_usage, "'{}' is not a number", text);
    }
    return value;
}

}  // namespace

double parse_number(std::string_view text, double low, double high) {
    const double value = to_finite_number(text);
    if (value < low || value > high) {
        fail(ErrorCode::bad_usage, "{} is out of range: give {} to {}", text, low, high);
    }
    return value;
}

long long parse_whole_number(std::string_view text, long long low, long long high) {
    const double value = parse_number(text, static_cast<double>(low), static_cast<double>(high));
    if (value != std::floor(value)) fail(ErrorCode::bad_usage, "{} is not a whole number", text);
    return static_cast<long long>(value);
}

std::vector<double> parse_numbers(std::string_view text,
                                  std::initializer_list<std::size_t> counts) {
    std::vector<double> numbers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t comma = std::min(text.find(',', start), text.size());
        numbers.push_back(to_finite_number(text.substr(start, comma - start)));
        start = comma + 1;
    }
    if (std::ranges::find(counts, numbers.size()) == counts.end()) {
        const std::span allowed(counts);
        fail(ErrorCode::bad_usage, "give {}{}{} numbers between commas, not {}",
             fmt::join(allowed.first(allowed.size() - 1), ", "), allowed.size() > 1 ? " or " : "",
             allowed.back(), numbers.size());
    }
    return numbers;
}

std::size_t parse_choice(std::string_view text, const std::vector<std::string>& names) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    for (std::size_t index = 0; index < names.size(); ++index) {
        if (std::ranges::equal(text, names[index], {}, lower, lower)) return index;
    }
    fail(ErrorCode::bad_usage, "'{}' is not one of {}", text, fmt::join(names, ", "));
}

CommandLine& CommandLine::command(std::string name, std::string summary) {
    return commands_.emplace_back(std::move(name), std::move(summary));
}

CommandLine::Option& CommandLine::option(std::string names, std::string value_name,
                                         std::string help, Take take) {
    options_.push_back({std::move(names), std::move(value_name), std::move(help), std::move(take)});
    return options_.back();
}

CommandLine::Option& CommandLine::option(std::string names, std::string value_name,
                                         std::string help, std::string& value) {
    return option(std::move(names), std::move(value_name), std::move(help),
                  [&value](const std::string& text) {
                      if (text.empty()) fail(ErrorCode::bad_usage, "the value is empty");
                      value = text;
                  });
}

CommandLine::Option& CommandLine::flag(std::string names, std::string help, bool& value) {
    return option(std::move(names), "", std::move(help),
                  [&value](const std::string& /*text*/) { value = true; });
}

CommandLine::Option& CommandLine::rest(std::string name, std::string help,
                                       std::vector<std::string>& words) {
    Option& added = option(std::move(name), "TEXT", std::move(help),
                           [&words](const std::string& word) { words.push_back(word); });
    added.repeats = true;
    return added;
}

void CommandLine::read_variable(const char* variable) const {
    const std::optional<std::string> line = platform::environment_variable(variable);
    if (!line) return;
    CommandLine dashed("vergence view", "");
    for (const Option& known : options_) {
        if (known.names.starts_with('-')) dashed.options_.emplace_back(known).required = false;
    }
    try {
        dashed.run(*line);
    } catch (const Error& error) {
        fail(error.code(), "in {}: {}", variable, error.what());
    }
}

int exit_status_of(const std::function<int()>& body) {
    try {
        const int status = body();
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
            fail(ErrorCode::unwritable_file, "cannot write to standard output");
        }
        return status;
    } catch (const Error& error) {
        Log{}.error(error.what());
        return error.code() == ErrorCode::bad_usage ? 2 : 1;
    } catch (const std::bad_alloc&) {
        Log{}.error("there is not enough memory");
    } catch (const std::exception& error) {
        Log{}.error(error.what());
    }
    return 1;
}

}  // namespace vergence

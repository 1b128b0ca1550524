#include <algorithm>
#include <cstdio>
#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "core/fail.hpp"
#include "matrix_readings.hpp"

namespace vergence::cli {
namespace {

struct ExplainOptions {
    std::vector<std::string> words;
    bool json = false;
};

std::string pasted_text(const std::vector<std::string>& words) {
    if (!words.empty()) return fmt::format("{}", fmt::join(words, " "));
    std::string text(max_pasted_bytes + 1, '\0');
    text.resize(std::fread(text.data(), 1, text.size(), stdin));
    return text;
}

void print_readings(const std::vector<Reading>& readings) {
    if (readings.size() > 1) fmt::print("These numbers allow {} readings.\n\n", readings.size());
    for (const Reading& reading : readings) {
        fmt::print("{}{}\n  {:<28} {}\n", &reading == readings.data() ? "" : "\nor ", reading.kind,
                   "layout", reading.layout);
        for (auto [name, numbers, words] : reading.facts) {
            std::ranges::replace(name, '_', ' ');
            for (double& number : numbers) number += 0.0;  // Turns -0 into 0.
            fmt::print("  {:<28} {}{:.5g}\n", name, words, fmt::join(numbers, ", "));
        }
    }
}

void print_readings_json(const std::vector<Reading>& readings) {
    nlohmann::ordered_json result;
    for (const Reading& reading : readings) {
        auto& entry = result["readings"].emplace_back();
        entry = {{"kind", reading.kind}, {"layout", reading.layout}};
        for (const auto& [name, numbers, words] : reading.facts) {
            entry[name] = numbers;
            if (numbers.size() == 1) entry[name] = numbers[0];
            if (numbers.empty()) entry[name] = words;
        }
    }
    fmt::print("{}\n", result.dump(2));
}

}  // namespace

void add_explain(CommandLine& tool) {
    const auto options = std::make_shared<ExplainOptions>();
    CommandLine& command =
        tool.command("explain", "Says what the 9, 12 or 16 numbers of a matrix are.");
    command.rest("NUMBERS", "As a debugger or log prints them; standard input if left out",
                 options->words);
    command.flag("--json", "Print JSON", options->json);
    command.on_run([options] {
        const auto readings = readings_of(read_pasted_matrix(pasted_text(options->words)));
        if (readings.empty()) {
            fail(ErrorCode::bad_argument,
                 "these numbers are no transform or projection: neither the last row nor the last "
                 "column is 0 0 0 1, and they describe no view");
        }
        (options->json ? print_readings_json : print_readings)(readings);
        return 0;
    });
}

}  // namespace vergence::cli

#include <fmt/core.h>

#include <vergence/core/platform.hpp>

#include "commands.hpp"

int main(int count, char** arguments) {
    using namespace vergence;
    return exit_status_of([&] {
        const std::vector<std::string> words = platform::utf8_arguments(count, arguments);
        if (words == std::vector<std::string>{"--version"}) {
            fmt::print("vergence {}\n", VERGENCE_VERSION);
            return 0;
        }
        CommandLine tool("vergence",
                         "Views, renders and tests VR scenes, with or without a headset.");
        cli::add_view(tool);
        cli::add_render(tool);
        cli::add_info(tool);
        cli::add_headsets(tool);
        cli::add_convert(tool);
        cli::add_explain(tool);
        cli::add_simulate(tool);
        cli::add_doctor(tool);
        return tool.run(words);
    });
}

// The tool's commands, each in a file of its own.
#pragma once

#include <vergence/app/command_line.hpp>

namespace vergence::cli {

void add_convert(CommandLine& tool);
void add_explain(CommandLine& tool);
void add_doctor(CommandLine& tool);
void add_headsets(CommandLine& tool);
void add_view(CommandLine& tool);
void add_render(CommandLine& tool);
void add_info(CommandLine& tool);
void add_simulate(CommandLine& tool);

}  // namespace vergence::cli

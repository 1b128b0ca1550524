// What the desktop can play sound through.
#pragma once

#include <string>
#include <vector>

namespace vergence {

/// The names of the outputs. Throws `unsupported`, with the reason, if there are none.
std::vector<std::string> audio_outputs();

}  // namespace vergence

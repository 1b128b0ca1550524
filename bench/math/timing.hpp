#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>

namespace vergence::bench {

/// Nanoseconds of the thread's CPU time for each of `count` items. The runs take turns for several
/// rounds and each keeps its best, so that a busy machine troubles them all alike.
std::map<std::string, double> time_in_turns(
    const std::map<std::string, std::function<void()>>& runs, std::size_t count);

}  // namespace vergence::bench

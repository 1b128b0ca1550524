// What no job can beat on one thread of this processor.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace vergence::bench {

/// Several ways to do no more than read `in` bytes and write `out` bytes. The fastest counts.
std::vector<std::function<void()>> ways_to_move(std::size_t in, std::size_t out);

/// Multiplies and adds so many floats, in the widest registers and with nothing to wait for.
void multiply_floats(std::size_t count);

}  // namespace vergence::bench

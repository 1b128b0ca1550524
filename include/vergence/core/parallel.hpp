// Parallel loops.
#pragma once

#include <cstddef>
#include <functional>

namespace vergence {

/// Calls `body(begin, end)` on ranges that cover `0..count`, from several threads if there is more
/// than one `grain` of work. Returns when all are done, and passes on an exception from any.
void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& body);

}  // namespace vergence

#include <vergence/core/parallel.hpp>

#ifdef VERGENCE_THREAD_SANITIZER
#include <algorithm>
#include <future>
#include <vector>
#else
#include <oneapi/tbb/parallel_for.h>
#endif

namespace vergence {

void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& body) {
    if (count <= grain) {
        body(0, count);
        return;
    }
#ifdef VERGENCE_THREAD_SANITIZER
    // It cannot see how a TBB that was built without it synchronises, and would report every loop.
    const std::size_t step = std::max(grain, (count + 3) / 4);
    std::vector<std::future<void>> parts;
    for (std::size_t begin = 0; begin < count; begin += step) {
        parts.push_back(
            std::async(std::launch::async, std::cref(body), begin, std::min(begin + step, count)));
    }
    for (std::future<void>& part : parts) part.get();
#else
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain),
                      [&](const auto& range) { body(range.begin(), range.end()); });
#endif
}

}  // namespace vergence

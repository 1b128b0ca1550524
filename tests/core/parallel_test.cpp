#include <vergence/core/parallel.hpp>

#include <vector>

#include "support/property.hpp"

namespace vergence::test {
namespace {

TEST(Parallel, EveryIndexIsVisitedOnce) {
    check_property(30, [] {
        std::vector<int> visits(static_cast<std::size_t>(any_between(0, 5000)));
        parallel_for(visits.size(), 64, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) ++visits[i];
        });
        RC_ASSERT(visits == std::vector<int>(visits.size(), 1));
    });
}

}  // namespace
}  // namespace vergence::test

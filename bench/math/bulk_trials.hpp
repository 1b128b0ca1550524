// The tasks as bulk jobs.
#pragma once

#include <functional>

#include "contest.hpp"

namespace vergence::bench {

struct BulkTrial {
    std::function<void()> job;         ///< On tables.
    std::function<void()> on_structs;  ///< The same job on arrays of structs.
    std::function<void()> convert;  ///< The inputs from arrays of structs, and the results to them.
    std::function<void()> publish;  ///< Puts the resulting structs where the peers put theirs.
};

BulkTrial make_bulk_trial(Task task, const Work& work);

}  // namespace vergence::bench

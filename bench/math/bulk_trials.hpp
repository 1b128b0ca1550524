// The tasks as bulk jobs.
#pragma once

#include <functional>

#include "contest.hpp"

namespace vergence::bench {

struct BulkTrial {
    std::function<void()> job;      ///< On columns.
    std::function<void()> convert;  ///< The inputs from arrays of structs, and the results to them.
    std::function<void()> publish;  ///< Puts the results where the other libraries put theirs.
};

BulkTrial make_bulk_trial(Task task, const Work& work);

}  // namespace vergence::bench

// What a step may hold, whether it comes from a file or from code.
#pragma once

#include <vergence/simulator/script.hpp>

#include "xr/profiles.hpp"

namespace vergence {

/// Throws `bad_argument`. `profile` is the controllers' before the step.
void check_step(const ScriptStep& step, std::string_view profile);

/// Checks the steps of a script in turn.
class StepCheck {
public:
    void next(const ScriptStep& step);

private:
    Duration time_;
    std::string profile_{touch_profile};
};

}  // namespace vergence

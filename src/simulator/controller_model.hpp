// The model of a controller that the simulator offers: a handle with a trigger that moves.
#pragma once

#include <vergence/xr/info.hpp>

#include "xr/raw_inputs.hpp"

namespace vergence {

ControllerModel simulated_controller(Hand hand);

void pose_controller_parts(ControllerModel& model, Hand hand, const RawInputs& inputs);

}  // namespace vergence

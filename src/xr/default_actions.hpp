#pragma once

#include <vergence/xr/actions.hpp>

namespace vergence {

/// Declares what `vergence::actions` names, in that order.
void add_default_actions(Actions& declared);

}  // namespace vergence

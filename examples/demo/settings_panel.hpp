#pragma once

#include <vergence/vergence.hpp>

namespace demo {

/// The widgets for the stereo mode, for comfort, and for the simulated headset.
void show_settings(vergence::App& app, vergence::Walker& walker);

}  // namespace demo

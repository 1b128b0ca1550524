#pragma once

#include <vergence/scene/prefab.hpp>

namespace vergence::cli {

/// A courtyard with its floor at z = 0, best seen from the origin, looking along +Y.
Prefab make_sample_scene();

}  // namespace vergence::cli

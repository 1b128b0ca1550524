#pragma once

#include <vergence/scene/prefab.hpp>

namespace vergence::cli {

/// What a user would expect to pick up: the largest whole parts that are at most 1.5 m across. A
/// model that is animated or skinned is never taken apart.
std::vector<Node> loose_things(const Scene& scene, const Prefab& prefab,
                               const PrefabInstance& instance);

}  // namespace vergence::cli

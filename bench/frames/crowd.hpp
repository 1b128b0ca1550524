// Skinned characters of 32 joints and 2,048 triangles, each at its own point in one clip.
#pragma once

#include <vergence/scene/prefab.hpp>

namespace bench {

class Crowd {
public:
    Crowd(vergence::Scene& scene, int count);

    void play(vergence::Duration time);

private:
    vergence::Scene& scene_;
    std::vector<vergence::PrefabInstance> characters_;
};

}  // namespace bench

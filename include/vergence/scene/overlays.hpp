// What is drawn without nodes: lines, particles, and effects over the whole view.
#pragma once

#include <vector>

#include <vergence/image/color.hpp>
#include <vergence/math/spatial.hpp>
#include <vergence/scene/handles.hpp>

namespace vergence {

/// One pixel wide, unlit, and hidden by what is in front of it.
struct Line {
    Point<World> from{};
    Point<World> to{};
    Color color{};
};

/// An unlit square that faces the head and stays upright.
struct Particle {
    Point<World> position{};
    float size = 0.1F;
    Color color{};
};

struct ParticleGroup {
    std::vector<Particle> particles{};
    TextureId texture{};  ///< Without one, a soft disc.
    bool additive = false;
};

/// Darkens by angle from where the head faces, so that both eyes agree.
struct Vignette {
    float strength = 0;  ///< 0 is off, 1 is opaque beyond `outer`.
    Angle inner = 25_deg;
    Angle outer = 40_deg;
    Color color{0, 0, 0};
};

/// Read afresh for every frame, and kept until changed.
struct Overlays {
    std::vector<Line> lines{};
    std::vector<ParticleGroup> particles{};
    Vignette vignette{};
    Color fade{0, 0, 0, 0};  ///< Covers everything, by its alpha.
};

}  // namespace vergence

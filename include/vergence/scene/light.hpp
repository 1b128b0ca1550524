// Lights on nodes, and the light that surrounds a scene.
#pragma once

#include <memory>
#include <optional>

#include <vergence/image/color.hpp>
#include <vergence/image/image.hpp>
#include <vergence/math/spatial.hpp>

namespace vergence {

enum class LightType : std::uint8_t { point, spot, directional };

/// Shines from its node's origin, along the node's +Y. Units are those of `KHR_lights_punctual`.
struct Light {
    LightType type = LightType::point;
    Color color{};
    float intensity = 1;       ///< Candela, or lux for a directional light.
    float range = infinity<>;  ///< Metres.
    Angle inner_cone = 0_deg;  ///< From the axis.
    Angle outer_cone = 45_deg;
};

struct Sun {
    Direction<World> towards{0.36F, -0.48F, 0.8F};  ///< From the scene to the sun.
    Color color{};
    /// Lux. At pi, a white surface that faces the sun is shown white. Zero turns it off.
    float intensity = 0.8F * pi<>;
};

struct Environment {
    Sun sun{};
    /// An equirectangular picture of the light from all around, with +Y at its centre. Without one
    /// there is a built-in sky.
    std::shared_ptr<const HdrImage> sky{};
    float sky_intensity = 1;
    /// What `Shading::diffuse` takes in place of the sky's light.
    Color ambient{0.2F, 0.2F, 0.2F};
    /// Shown in place of the sky, which still lights the scene.
    std::optional<Color> background{};
    float exposure = 1;
};

}  // namespace vergence

// What an application asks of a runtime.
#pragma once

#include <string>
#include <vector>

#include <vergence/core/log.hpp>
#include <vergence/xr/actions.hpp>

namespace vergence {

/// Where `Stage` has its origin.
enum class ReferenceSpace : std::uint8_t {
    stage,        ///< On the floor, in the middle of the play area.
    local_floor,  ///< On the floor, under where the head started or was last recentred.
    local,        ///< Where the head started or was last recentred. For seated use.
};

enum class ViewConfiguration : std::uint8_t {
    stereo,
    mono,
    quad,  ///< Left, right, and then a sharper inset for each.
};

enum class BlendMode : std::uint8_t {
    opaque,
    additive,  ///< The picture is added to the real world, so black is clear.
    alpha,     ///< The real world shows where the picture's premultiplied alpha is below 1.
};

/// The space, views and blend mode are wishes: `RuntimeInfo` says what was granted.
struct RuntimeOptions {
    std::string name = "Vergence";
    Log log{};
    Actions actions{};
    /// With no runtime or no headset, start disconnected and keep looking, instead of throwing.
    bool wait = false;
    ReferenceSpace reference_space = ReferenceSpace::stage;
    ViewConfiguration view_configuration = ViewConfiguration::stereo;
    BlendMode blend_mode = BlendMode::opaque;
    /// Hands out depth images where a real runtime takes them, and then they must be drawn into. A
    /// host whose depth is not reversed switches this off.
    bool depth = true;
    /// Which of the actions' localised names to show.
    std::string language = "en_US";
    /// More OpenXR extensions to enable. One that is not on offer is named in a warning.
    std::vector<std::string> extensions{};
};

}  // namespace vergence

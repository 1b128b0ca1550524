// What a runtime and its headset are, and can do.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <vergence/core/view_targets.hpp>
#include <vergence/xr/options.hpp>

namespace vergence {

/// Each is used without being asked for.
struct Capabilities {
    bool depth = false;  ///< The compositor takes the depth image.
    bool visibility_mask = false;
    bool hand_joints = false;
    bool eye_gaze = false;
    bool trackers = false;
    bool controller_models = false;
    bool quad_layers = false;
    bool cylinder_layers = false;

    friend bool operator==(const Capabilities&, const Capabilities&) = default;
};

/// One entry for each view, any of which may be empty. Corners are tangents, as in `HiddenArea`.
struct VisibilityMasks {
    std::vector<HiddenArea> hidden{};
    std::vector<std::vector<Vec2>> visible{};   ///< Triangles over what the lens shows.
    std::vector<std::vector<Vec2>> outlines{};  ///< A closed loop around that.

    friend bool operator==(const VisibilityMasks&, const VisibilityMasks&) = default;
};

/// While disconnected it describes the last headset, if there was one.
struct RuntimeInfo {
    std::string runtime{};  ///< The runtime's own name for itself.
    std::string headset{};
    PixelSize recommended_view_size{};
    ReferenceSpace reference_space = ReferenceSpace::stage;
    ViewConfiguration view_configuration = ViewConfiguration::stereo;
    BlendMode blend_mode = BlendMode::opaque;
    Capabilities capabilities{};
    VisibilityMasks masks{};
    /// Metres along X and Y of the clear floor, which is centred on the stage's origin.
    std::optional<Vec2> play_area{};
    float refresh_rate = 0;                 ///< In hertz.
    std::vector<float> refresh_rates{};     ///< What `request_refresh_rate` can be given.
    std::vector<std::string> extensions{};  ///< The OpenXR extensions that are enabled.
    /// The system's id for the headset's sound output. Empty if the runtime names none.
    std::string audio_output{};

    friend bool operator==(const RuntimeInfo&, const RuntimeInfo&) = default;
};

/// A part of a controller's model that moves, such as the trigger.
struct ControllerPart {
    std::string node{};          ///< The name of a node in the glTF file.
    std::string parent{};        ///< The name of its parent, where the runtime gives one.
    Pose<Model, Parent> pose{};  ///< In house axes, like every node loaded from glTF.
    bool visible = true;

    friend bool operator==(const ControllerPart&, const ControllerPart&) = default;
};

struct ControllerModel {
    std::uint64_t id = 0;  ///< Changes when `glb` does.
    std::string glb{};     ///< A binary glTF file.
    Pose<Model, Grip> model_to_grip{};
    std::vector<ControllerPart> parts{};

    friend bool operator==(const ControllerModel&, const ControllerModel&) = default;
};

}  // namespace vergence

// What a simulated user does, and what happens to the headset, over time.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <vergence/xr/frame.hpp>

namespace vergence {

enum class ScriptEvent : std::uint8_t {
    headset_off,
    headset_on,
    focus_lost,
    focus_gained,
    tracking_lost,  ///< Of the head.
    tracking_found,
    left_lost,
    left_found,
    right_lost,
    right_found,
    recenter,      ///< Moves the stage to under the head, facing the way it does.
    session_lost,  ///< Like `runtime_lost`, but the runtime lives on without its headset.
    runtime_lost,
    runtime_crash,  ///< Like `runtime_lost`, but in the middle of a frame and with no warning.
    runtime_back,   ///< Ends any of those three.
    quit,
};

/// Indexed by `ScriptEvent`.
inline constexpr std::array<std::string_view, 16> script_event_names{
    "headset_off",   "headset_on",     "focus_lost",   "focus_gained",
    "tracking_lost", "tracking_found", "left_lost",    "left_found",
    "right_lost",    "right_found",    "recenter",     "session_lost",
    "runtime_lost",  "runtime_crash",  "runtime_back", "quit"};

/// From the thumb to the little finger: 0 is straight and 1 is curled into a fist.
using FingerCurls = std::array<float, 5>;

struct InputChange {
    std::string path{};  ///< Such as "/user/hand/right/input/trigger".
    Vec2 value{};        ///< Anything but a stick or a pad uses only `x`.

    friend bool operator==(const InputChange&, const InputChange&) = default;
};

struct TrackerPose {
    std::string role{};  ///< One of `tracker_roles`.
    Pose<Model, Stage> pose{};

    friend bool operator==(const TrackerPose&, const TrackerPose&) = default;
};

/// What is left out stays as it is. Poses are in the room: the stage before any recentring.
struct ScriptStep {
    Duration at{};

    // These are interpolated between the steps that name them.
    std::optional<Pose<Head, Stage>> head{};
    PerHand<std::optional<Pose<Grip, Stage>>> hands{};
    std::vector<TrackerPose> trackers{};
    std::optional<Pose<Aim, Head>> gaze{};

    // These hold until they are changed.
    std::vector<InputChange> input{};
    PerHand<std::optional<FingerCurls>> fingers{};  ///< Starts tracking that hand's joints.
    std::optional<Pose<Aim, Grip>> aim{};           ///< The identity at first.
    std::optional<std::string> profile{};           ///< An interaction profile; Touch at first.
    std::optional<bool> controller_models{};  ///< Whether the runtime offers them; not at first.
    std::optional<float> eye_distance{};      ///< In metres.
    std::optional<float> hidden_share{};      ///< Replaces the masks; 0 leaves them empty.
    std::optional<Vec2> play_area{};          ///< Width and depth; zero for none.

    std::vector<ScriptEvent> events{};
    std::uint32_t missed_frames = 0;  ///< That many refreshes go by before the next frame.

    friend bool operator==(const ScriptStep&, const ScriptStep&) = default;
};

/// In order of time.
using Script = std::vector<ScriptStep>;

/// In a file.
inline constexpr std::size_t max_script_steps = 500'000;

/// Throws `invalid_file`, `unsupported` or `over_limit`, naming the step. `name` is for messages.
Script parse_script(std::string_view json, std::string_view name);
Script load_script(const std::string& path);

/// A TUM pose file as head motion, from time zero. Its poses are those of a camera with X right, Y
/// down and Z forward, in a room with Z up. Tracking is lost during its gaps.
Script load_head_motion(const std::string& path);

}  // namespace vergence

// What can be chosen about an application, in code and on a command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <vergence/image/color.hpp>
#include <vergence/render/settings.hpp>
#include <vergence/simulator/script.hpp>
#include <vergence/window/mirror.hpp>
#include <vergence/xr/options.hpp>

namespace vergence {

class CommandLine;

enum class RuntimeChoice : std::uint8_t {
    automatic,  ///< The first of the others that works. A script or a replay takes the simulator.
    openxr,
    openvr,
    simulator,
};

/// Holds more options, as on a command line, for every `App`.
inline constexpr const char* options_variable = "VERGENCE_OPTIONS";

inline constexpr double min_render_scale = 0.05;
inline constexpr double max_render_scale = 2;

/// An empty path means that there is no such file.
struct AppOptions {
    std::string name = "Vergence";
    Actions actions{};
    Log log{};

    RuntimeChoice runtime = RuntimeChoice::automatic;
    bool wait = false;  ///< For the headset of a named runtime, instead of throwing.
    // These four are passed on as `RuntimeOptions`.
    ReferenceSpace reference_space = ReferenceSpace::stage;
    ViewConfiguration view_configuration = ViewConfiguration::stereo;
    BlendMode blend_mode = BlendMode::opaque;
    std::vector<std::string> extensions{};

    std::string headset{};                    ///< The simulated one: a built-in name, or a file.
    std::optional<Pose<Head, Stage>> head{};  ///< Where the simulated head starts.
    std::string script{};
    Script steps{};        ///< A script written in code, for when there is no file.
    std::string replay{};  ///< A recording, or a TUM pose file.

    RenderSettings render{};
    /// Times the recommended size. Left out it is 1, except that a simulator that is only being
    /// watched draws no more pixels than its window shows.
    std::optional<double> render_scale{};
    std::optional<Color> background{};  ///< In place of that of any scene.
    std::string sky{};                  ///< An `.hdr` panorama that lights any scene.
    /// What the desktop window shows. With nothing, there is no window.
    std::optional<MirrorViews> mirror = MirrorViews::both;
    /// Without drawing, the simulator runs frames but needs no GPU.
    bool draw = true;

    std::uint64_t frames = 0;  ///< Stops after that many rendered ones, unless it is zero.
    std::string screenshot{};
    std::string stats{};
    std::string trace{};
    std::string record{};
    std::string recording_note{};  ///< Kept in the recording, for `App::replayed_note`.

    bool read_variable = true;     ///< Whether `VERGENCE_OPTIONS` overrides the above.
    bool catch_interrupts = true;  ///< Whether Ctrl-C ends the loop instead of the program.
};

/// Whether a script or a replay drives the frames.
inline bool is_scripted(const AppOptions& options) {
    return !options.script.empty() || !options.steps.empty() || !options.replay.empty();
}

/// Declares the options of drawing, of the simulator and of the files that are read and written.
void add_frame_options(CommandLine& line, AppOptions& options);
/// Declares `--runtime`, `--wait` and `--mirror`.
void add_runtime_options(CommandLine& line, AppOptions& options);

/// Throws `bad_usage` for options that contradict each other or would overwrite an input, one of
/// `other_inputs` included, and `unwritable_file` for an output that has no folder. `App` calls it.
void check_options(const AppOptions& options, const std::vector<std::string>& other_inputs = {});

}  // namespace vergence

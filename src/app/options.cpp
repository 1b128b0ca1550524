#include <vergence/app/options.hpp>

#include <algorithm>

#include <vergence/app/command_line.hpp>
#include <vergence/math/heading.hpp>

#include "core/fail.hpp"
#include "core/lower_case.hpp"
#include "core/paths.hpp"

namespace vergence {
namespace {

Pose<Head, Stage> parse_head(const std::string& text) {
    constexpr double furthest = 1e6;
    std::vector<double> numbers = parse_numbers(text, {3, 4, 5, 6});
    numbers.resize(6);
    if (std::ranges::any_of(numbers, [](double x) { return std::abs(x) > furthest; })) {
        fail(ErrorCode::bad_usage, "no number may be beyond {}", furthest);
    }
    const auto at = [&](std::size_t index) { return static_cast<float>(numbers[index]); };
    return {{at(0), at(1), at(2)},
            to_quaternion(Heading{degrees(at(3)), degrees(at(4)), degrees(at(5))})};
}

Color parse_color(const std::string& text) {
    const std::vector<double> numbers = parse_numbers(text, {3});
    const auto channel = [&](std::size_t index) {
        const double value = numbers[index];
        if (value < 0 || value > 255 || value != std::floor(value)) {
            fail(ErrorCode::bad_usage, "give whole numbers from 0 to 255, not {}", value);
        }
        return static_cast<std::uint8_t>(value);
    };
    return Color::from_srgb(channel(0), channel(1), channel(2));
}

void add_render_options(CommandLine& line, AppOptions& options) {
    RenderSettings& render = options.render;
    line.choice("--stereo", "How the views are drawn (default: auto)", render.stereo,
                {{"auto", StereoMode::automatic},
                 {"instanced", StereoMode::instanced},
                 {"multiview", StereoMode::multiview},
                 {"two-pass", StereoMode::two_pass}});
    line.choice("--msaa", "Samples for each pixel (default: 4)", render.msaa,
                {{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}});
    line.option("--render-scale", "S", "Times the recommended size, from 0.05 to 2",
                [&options](const std::string& text) {
                    options.render_scale = parse_number(text, min_render_scale, max_render_scale);
                });
    const std::vector<std::pair<std::string, bool>> on_off{{"on", true}, {"off", false}};
    line.choice("--mask", "Skip what the lenses hide (default: on)", render.mask, on_off);
    line.choice("--shadows", "The sun's shadows (default: on)", render.shadows, on_off);
    line.choice("--occlusion", "Skip what other things hide (default: on)", render.occlusion,
                on_off);
    line.choice("--foveation",
                "Shade the rim of each view more coarsely, if the GPU can (default: off)",
                render.foveation, on_off);
    line.option("--lod-error", "PX", "How far a simpler mesh may stray; 0 is off (default: 0.5)",
                [&render](const std::string& text) {
                    render.lod_error = static_cast<float>(parse_number(text, 0, 1000));
                });
    line.option("--background", "R,G,B", "A colour in place of the sky, each from 0 to 255",
                [&options](const std::string& text) { options.background = parse_color(text); });
    line.option("--sky", "FILE", "An .hdr panorama to light the scene and stand behind it",
                options.sky);
}

void check_output(const char* option, const std::string& path,
                  const std::vector<std::string>& taken) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    if (fs::is_directory(to_path(path), ignored)) {
        fail(ErrorCode::unwritable_file, "cannot write '{}': it is a folder", path);
    }
    if (fs::is_other(to_path(path), ignored)) return;  // A device or a pipe loses nothing.
    const fs::path file = real_path(to_path(path), ignored);
    if (!fs::is_directory(file.parent_path(), ignored)) {
        fail(ErrorCode::unwritable_file, "cannot write '{}': its folder does not exist", path);
    }
    for (const std::string& other : taken) {
        if (!other.empty() && is_same_path(real_path(to_path(other), ignored), file)) {
            fail(ErrorCode::bad_usage, "the {} would overwrite '{}'; give it another name", option,
                 other);
        }
    }
}

bool names_another_format(const std::string& path) {
    const std::string ending = lower_case(path.substr(path.rfind('.') + 1));
    constexpr std::array others{"bmp", "exr", "gif", "hdr",  "jpeg",
                                "jpg", "tga", "tif", "tiff", "webp"};
    return std::ranges::count(others, ending) > 0;
}

}  // namespace

void add_frame_options(CommandLine& line, AppOptions& options) {
    line.option("--headset", "NAME|FILE", "The simulated headset (default: quest3)",
                options.headset);
    line.option("--head", "X,Y,Z[,YAW,PITCH,ROLL]", "The head's pose, in metres and degrees",
                [&options](const std::string& text) { options.head = parse_head(text); });
    add_render_options(line, options);
    line.option("--frames", "N", "Stop after N rendered frames",
                [&options](const std::string& text) {
                    options.frames = parse_whole_number(text, 1, 1'000'000'000'000);
                });
    line.option("--screenshot", "FILE", "Save the last frame as a PNG", options.screenshot);
    line.option("--stats", "FILE", "Save counts and frame times as JSON", options.stats);
    line.option("--script", "FILE", "Drive the simulator from a script", options.script);
    line.option("--record", "FILE", "Record every frame", options.record);
    line.option("--replay", "FILE", "Play a recording or a TUM pose file", options.replay);
    line.option("--trace", "FILE", "Write a line of JSON for each frame", options.trace);
}

void add_runtime_options(CommandLine& line, AppOptions& options) {
    line.choice("--runtime", "auto takes the first that works (default: auto)", options.runtime,
                {{"auto", RuntimeChoice::automatic},
                 {"openxr", RuntimeChoice::openxr},
                 {"openvr", RuntimeChoice::openvr},
                 {"simulator", RuntimeChoice::simulator}});
    line.flag("--wait", "Wait for the named runtime's headset", options.wait);
    line.choice("--mirror", "What the window shows (default: both)", options.mirror,
                {{"both", MirrorViews::both},
                 {"left", MirrorViews::left},
                 {"right", MirrorViews::right},
                 {"off", std::nullopt}});
}

void check_options(const AppOptions& options, const std::vector<std::string>& other_inputs) {
    const auto refuse_if = [](bool wrong, const char* reason) {
        if (wrong) fail(ErrorCode::bad_usage, "{}", reason);
    };
    const bool is_real =
        options.runtime == RuntimeChoice::openxr || options.runtime == RuntimeChoice::openvr;
    const bool has_script = !options.script.empty() || !options.steps.empty();
    refuse_if(has_script && !options.replay.empty(), "give --script or --replay, not both");
    refuse_if(is_real && is_scripted(options),
              "--script and --replay need the simulator; to drive an OpenXR program from a script, "
              "use 'vergence simulate'");
    refuse_if(options.wait && options.runtime == RuntimeChoice::automatic,
              "--wait needs a named runtime, such as --runtime openxr");
    refuse_if(!options.draw && (is_real || !options.screenshot.empty()),
              "a real headset and a screenshot both need drawing");

    refuse_if(names_another_format(options.screenshot),
              "pictures are saved as PNG, so end the name in .png");

    std::vector<std::string> taken = other_inputs;
    taken.insert(taken.end(), {options.script, options.replay, options.sky});
    std::error_code ignored;
    if (std::filesystem::exists(to_path(options.headset), ignored))
        taken.push_back(options.headset);
    for (const auto& [option, path] :
         {std::pair{"picture", options.screenshot}, std::pair{"statistics", options.stats},
          std::pair{"trace", options.trace}, std::pair{"recording", options.record}}) {
        if (path.empty()) continue;
        check_output(option, path, taken);
        taken.push_back(path);
    }
}

}  // namespace vergence

#include "scene_file.hpp"

#include <fmt/core.h>

#include <vergence/core/error.hpp>
#include <vergence/core/platform.hpp>

namespace vergence::cli {
namespace {

/// Appears once the wait is long enough to notice, and leaves nothing behind.
class ProgressBar {
public:
    ProgressBar() = default;
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() {
        if (percent_ >= 0) fmt::print(stderr, "\r{:{}}\r", "", width + 15);
    }

    void show(float share) {
        const auto percent = static_cast<int>(share * 100);
        if (percent == percent_ || platform::steady_time() - start_ < milliseconds(100)) return;
        percent_ = percent;
        const std::string filled(static_cast<std::size_t>(percent * width / 100), '#');
        fmt::print(stderr, "\rLoading [{:{}}] {:3}%", filled, width, percent);
    }

private:
    static constexpr int width = 40;
    Duration start_ = platform::steady_time();
    int percent_ = -1;
};

}  // namespace

void SceneFile::add_options(CommandLine& command, bool required) {
    const auto take_path = [this](const std::string& text) {
        if (text.empty()) throw Error(ErrorCode::bad_usage, "the file's name is empty");
        path = text;
    };
    const auto take_scene = [this](const std::string& text) {
        options.scene = static_cast<std::uint32_t>(parse_whole_number(text, 0, no_part));
    };
    command.option("SCENE", "FILE", "A .gltf or .glb file", take_path).required = required;
    command.option("--scene-index", "N", "Which of the file's scenes to take, from 0", take_scene);
    command.option("--allow-folder", "FOLDER",
                   "Let the model use files under this folder, besides its own",
                   options.allowed_folder);
}

Prefab SceneFile::load() const {
    ProgressBar bar;
    GltfOptions watched = options;
    if (platform::errors_go_to_terminal()) watched.progress = [&](float share) { bar.show(share); };
    return load_gltf(path, watched);
}

}  // namespace vergence::cli

// The model that a command is given.
#pragma once

#include <vergence/app/command_line.hpp>
#include <vergence/gltf/gltf.hpp>

namespace vergence::cli {

struct SceneFile {
    std::string path;
    GltfOptions options;

    /// Declares SCENE, --scene-index and --allow-folder. This object must outlive the command.
    void add_options(CommandLine& command, bool required);
    /// A slow file shows a progress bar on a terminal.
    Prefab load() const;
};

}  // namespace vergence::cli

// A folder with a small room in it, and the tool to run there.
#pragma once

#include <algorithm>
#include <sstream>

#include <gtest/gtest.h>

#include <vergence/core/files.hpp>
#include <vergence/core/platform.hpp>
#include <vergence/image/image.hpp>

#include "core/json.hpp"
#include "core/paths.hpp"
#include "support/command.hpp"
#include "support/folders.hpp"
#include "support/gltf_builder.hpp"

namespace vergence::test {

inline constexpr Pixel red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255},
    grey{188, 188, 188, 255};

/// A cube of unlit faces: grey ahead (+Y), red to the left, green to the right and blue elsewhere.
/// `center` is in the world, and a room's faces look inwards.
inline std::string cube_file(float half, const Vec3& center, bool is_room) {
    GltfBuilder file;
    file.accessor("VEC3", {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1});
    file.accessor<std::uint16_t>("SCALAR", is_room ? std::vector<std::uint16_t>{0, 1, 2, 2, 1, 3}
                                                   : std::vector<std::uint16_t>{0, 2, 1, 2, 3, 1});
    const std::pair<const char*, const char*> faces[] = {
        {"0,0,0,1", "0.503,0.503,0.503"},      {"0,0.7071068,0,0.7071068", "1,0,0"},
        {"0,-0.7071068,0,0.7071068", "0,1,0"}, {"0,1,0,0", "0,0,1"},
        {"0.7071068,0,0,0.7071068", "0,0,1"},  {"-0.7071068,0,0,0.7071068", "0,0,1"}};
    for (const auto& [rotation, color] : faces) {
        const int material = file.add(
            "materials", fmt::format("{{'pbrMetallicRoughness':{{'baseColorFactor':[{},1]}},"
                                     "'extensions':{{'KHR_materials_unlit':{{}}}}}}",
                                     color));
        file.show(
            fmt::format("{{'attributes':{{'POSITION':0}},'indices':1,'material':{}}}", material),
            fmt::format(",'rotation':[{0}],'scale':[{1},{1},{1}],'translation':[{2},{3},{4}]",
                        rotation, half, center.x, center.z, -center.y));
    }
    file.set("extensionsUsed", "['KHR_materials_unlit']");
    return file.glb();
}

#ifdef _WIN32
inline constexpr char path_separator = ';';
/// To go before a program that is to have a display.
inline const std::string with_display = "SDL_VIDEODRIVER= ";
#else
inline constexpr char path_separator = ':';
inline const std::string with_display = "xvfb-run -a ";
#endif

struct TraceLine {
    double time;
    bool rendered;
    std::vector<float> head;
};

/// "room.glb" is 6 m wide, with the middle of its floor at the origin.
struct Workshop : ::testing::Test, ScratchFolder {
    Workshop() {
        write("room.glb", cube_file(3, {0, 0, 3}, true));
        static const std::string inherited = platform::environment_variable("PATH").value_or("");
        set_variable("PATH", built_file("bin") + path_separator + built_file("examples/bin") +
                                 path_separator + inherited);
    }

    /// Runs a line in the folder, with no display and no runtime. `vergence` and the examples are
    /// on its path. It may have 'quotes' and start with `NAME=value`, and is otherwise only words.
    CommandResult command(const std::string& line, RunOptions options = {}) const {
        std::vector<std::string> words;
        std::istringstream stream(line);
        for (std::string word, quoted; stream >> word;) {
            if (std::ranges::count(word, '\'') == 1 && std::getline(stream, quoted, '\''))
                word += quoted;
            std::erase(word, '\'');
            words.push_back(word);
        }
        return run_here(words, std::move(options));
    }

    /// The same through Bash, for tests that run only on Linux.
    CommandResult shell(const std::string& line) const { return run_here({"bash", "-c", line}); }

    ::testing::AssertionResult succeeds(const std::string& line, RunOptions options = {}) const {
        const int status = command(line, std::move(options)).status;
        if (status == 0) return ::testing::AssertionSuccess();
        return ::testing::AssertionFailure() << "status " << status << " from " << line;
    }

    /// Of a file that a program may be writing, or may not have begun.
    std::string text_so_far(std::string_view name) const {
        return exists(to_path(file(name))) ? text(name) : "";
    }

    std::string text(std::string_view name) const { return read_file(file(name), 1 << 24); }
    Image picture(std::string_view name) const { return load_image(file(name)); }

    Pixel middle_of_left_eye(std::string_view name) const {
        const Image image = picture(name);
        return image.at(image.width / 4, image.height / 2);
    }

    std::vector<TraceLine> trace(std::string_view name) const {
        std::vector<TraceLine> lines;
        std::istringstream stream(text(name));
        for (std::string line; std::getline(stream, line);) {
            const Json json = Json::parse(line, "trace");
            lines.push_back({json.at("time").number(0, 1e9), json.at("rendered").boolean(),
                             json.at("head").numbers(6, 1e9)});
        }
        return lines;
    }

private:
    CommandResult run_here(const std::vector<std::string>& line, RunOptions options = {}) const {
        std::vector<std::string> words = no_display();
        words.insert(words.end(), {"XR_RUNTIME_JSON=/nonexistent", "VR_OVERRIDE=/nonexistent",
                                   "VR_CONFIG_PATH=" + path(), "VR_LOG_PATH=" + path()});
        words.insert(words.end(), line.begin(), line.end());
        options.folder = path();
        return run(words, options);
    }
};

inline void expect_pose(const std::vector<float>& actual, const std::vector<float>& expected,
                        float tolerance = 0.002F) {
    for (std::size_t index = 0; index < expected.size(); ++index) {
        EXPECT_NEAR(actual.at(index), expected[index], tolerance) << "number " << index;
    }
}

}  // namespace vergence::test

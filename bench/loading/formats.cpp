#include "formats.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <vergence/core/files.hpp>
#include <vergence/simulator/simulator.hpp>
#include <vergence/xr/manifest.hpp>
#include <vergence/xr/recording.hpp>

#include "core/temporary_folder.hpp"
#include "growth.hpp"

namespace vergence::bench {
namespace {

std::string joined(int count, std::string_view separator,
                   const std::function<std::string(int)>& item) {
    std::string text;
    for (int i = 0; i < count; ++i) text.append(i == 0 ? "" : separator).append(item(i));
    return text;
}

void write_script(const std::string& path, int steps) {
    const auto step = [](int i) {
        return fmt::format(
            R"({{"at": {}, "head": [0, 0, 1.6, {}, 0, 0], "input": {{"/user/hand/left/input/trigger": {}}}}})",
            i / 90.0, i % 360, i % 2);
    };
    write_file(path, R"({"steps": [)" + joined(steps, ",\n", step) + "]}");
}

void write_headset(const std::string& path, int triangles) {
    const std::string eye = fmt::format(
        R"({{"tan": {{"left": -1, "right": 1, "bottom": -1, "top": 1}},
             "eye_to_head": [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0]], "hidden_area": {{"triangles_uv": [{}]}}}})",
        joined(triangles, ",", [&](int i) {
            return fmt::format("[{0}, 0, {1}, 0, {0}, 0.1]", 1.0 * i / triangles,
                               (i + 1.0) / triangles);
        }));
    write_file(
        path, fmt::format(
                  R"({{"name": "A", "refresh_hz": 90, "render_size": [9, 9], "eyes": [{0}, {0}]}})",
                  eye));
}

void write_poses(const std::string& path, int poses) {
    write_file(path, joined(poses, "\n", [](int i) {
                   return fmt::format("{:.4f} {:.4f} 0.25 1.6 0 0.6 0 0.8", i / 100.0,
                                      i % 100 / 50.0);
               }));
}

void write_manifest(const std::string& path, int actions) {
    const auto action = [](int i) {
        return fmt::format(
            R"({{"name": "a{}", "type": "button", "bindings": ["/user/hand/left/input/trigger/value"]}})",
            i);
    };
    write_file(
        path, R"({"sets": [{"name": "many", "actions": [)" + joined(actions, ",", action) + "]}]}");
}

/// The manifest is "actions.json", beside `path`.
void write_steamvr(const std::string& path, int actions) {
    write_manifest(path, actions);
    write_steamvr_manifest(load_actions(path), path.substr(0, path.rfind('/')));
}

void write_recording(const std::string& path, int frames) {
    const auto runtime = record(std::make_unique<Simulator>(), path);
    for (int i = 0; i < frames; ++i) runtime->wait_frame();
}

void read_recording(const std::string& path) {
    RecordingReader reader(path, {});
    while (reader.turns_left() > 0) reader.advance();
}

void write_png(const std::string& path, int rows) {
    Image image = Image::filled(2048, rows);
    for (std::uint32_t i = 0; i < image.pixels.size(); ++i) image.pixels[i][0] = i * i >> 9U;
    save_png(image, path);
}

void write_hdr(const std::string& path, int rows) {
    write_file(path, fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {} +X 2048\n", rows) +
                         std::string(std::size_t{2048} * 4 * rows, '\x80'));
}

}  // namespace

bool compare_sizes_of_other_formats() {
    const TemporaryFolder folder;
    const std::string path = folder.path() + "/file";
    const auto reading = [&](void (*write)(const std::string&, int),
                             const std::function<void()>& read) {
        return [=, &path](int size) {
            write(path, size);
            return cost_of(5, read);
        };
    };
    const bool verdicts[] = {
        compare_sizes("script steps", 50'000, reading(write_script, [&] { load_script(path); })),
        compare_sizes("headset triangles", 2000,
                      reading(write_headset, [&] { load_headset(path); })),
        compare_sizes("poses", 200'000, reading(write_poses, [&] { load_head_motion(path); })),
        compare_sizes("manifest actions", 1000,
                      reading(write_manifest, [&] { load_actions(path); })),
        compare_sizes(
            "SteamVR manifest actions", 1000,
            reading(write_steamvr, [&] { load_actions(folder.path() + "/actions.json"); })),
        compare_sizes("recording frames", 50'000,
                      reading(write_recording, [&] { read_recording(path); })),
        compare_sizes("PNG rows", 4000, reading(write_png, [&] { load_image(path); })),
        compare_sizes("HDR rows", 2000, reading(write_hdr, [&] { load_hdr(path); }))};
    return std::ranges::count(verdicts, false) == 0;
}

}  // namespace vergence::bench

// libFuzzer's entry to every reader of files. VERGENCE_FUZZ_TARGET says which.
#include <map>

#include <vergence/core/error.hpp>
#include <vergence/core/platform.hpp>
#include <vergence/core/pose_file.hpp>
#include <vergence/gltf/gltf.hpp>
#include <vergence/simulator/simulator.hpp>
#include <vergence/xr/manifest.hpp>

#include "pasted_numbers.hpp"
#include "support/folders.hpp"
#include "xr/recording_format.hpp"

namespace vergence::test {
namespace {

Log silence() {
    return {[](Severity /*severity*/, std::string_view /*message*/) {}};
}

std::string as_file(std::string_view bytes, std::string_view name = "input") {
    static const ScratchFolder folder;
    return folder.write(name, bytes);
}

/// An exception from here ends the run, since whatever loads must also be fit to use.
void use_model(const Prefab& prefab) noexcept {
    measure(prefab);
    Scene scene;
    const PrefabInstance instance = scene.add(prefab);
    for (const auto& clip : instance.animations) animate(scene, instance, *clip, seconds(0.4));
}

void simulate(SimulatorOptions options) {
    Simulator simulator(std::move(options), {.log = silence()});
    for (int turn = 0; turn < 8; ++turn) simulator.wait_frame();
}

/// What follows a zero byte is the SteamVR binding file "b.json".
void read_manifest(std::string_view bytes) {
    const std::size_t end = std::min(bytes.find('\0'), bytes.size());
    as_file(bytes.substr(std::min(end + 1, bytes.size())), "b.json");
    load_actions(as_file(bytes.substr(0, end)));
}

/// A changed record would never get past its checksum, so those are made to fit.
void read_recording(std::string_view input) {
    std::string bytes(input);
    recording::RecordHeader header;
    for (std::size_t at = bytes.find('\n') + 1; at + sizeof header <= bytes.size();
         at += sizeof header + header.size) {
        std::memcpy(&header, &bytes[at], sizeof header);
        header = {header.size, ~header.size,
                  recording::checksum_of(input.substr(at + sizeof header, header.size))};
        std::memcpy(&bytes[at], &header, sizeof header);
    }
    RecordingReader reader(as_file(bytes), {.log = silence()});
    while (reader.turns_left() > 0) reader.advance();
}

using Target = void (*)(std::string_view);

Target chosen_target() {
    const std::map<std::string, Target> targets{
        {"gltf",
         [](std::string_view bytes) {
             use_model(decode_gltf(bytes, "input", {.log = silence()}));
         }},
        {"image", [](std::string_view bytes) { decode_image(bytes, "input"); }},
        {"hdr", [](std::string_view bytes) { load_hdr(as_file(bytes)); }},
        {"headset",
         [](std::string_view bytes) { simulate({.headset = parse_headset(bytes, "input")}); }},
        {"script",
         [](std::string_view bytes) { simulate({.script = parse_script(bytes, "input")}); }},
        {"poses", [](std::string_view bytes) { parse_pose_file(bytes, "input"); }},
        {"manifest", read_manifest},
        {"matrix", [](std::string_view bytes) { cli::read_pasted_matrix(bytes); }},
        {"recording", read_recording}};
    return targets.at(platform::environment_variable("VERGENCE_FUZZ_TARGET").value_or("gltf"));
}

}  // namespace
}  // namespace vergence::test

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const vergence::test::Target target = vergence::test::chosen_target();
    try {
        target({reinterpret_cast<const char*>(data), size});
    } catch (const vergence::Error&) {
        return 0;  // A refusal is the right answer to most inputs.
    }
    return 0;
}

// libFuzzer's entry to every reader of files. VERGENCE_FUZZ_TARGET says which.
#include <map>

#include <vergence/core/error.hpp>
#include <vergence/core/platform.hpp>
#include <vergence/core/pose_file.hpp>
#include <vergence/gltf/gltf.hpp>
#include <vergence/simulator/headset.hpp>
#include <vergence/simulator/script.hpp>
#include <vergence/xr/manifest.hpp>
#include <vergence/xr/recording.hpp>

#include "support/folders.hpp"

namespace vergence::test {
namespace {

Log silence() {
    return {[](Severity /*severity*/, std::string_view /*message*/) {}};
}

std::string as_file(std::string_view bytes) {
    static const ScratchFolder folder;
    return folder.write("input", bytes);
}

/// An exception from here ends the run, since whatever loads must also be fit to use.
void use_model(const Prefab& prefab) noexcept {
    measure(prefab);
    Scene scene;
    const PrefabInstance instance = scene.add(prefab);
    for (const auto& clip : instance.animations) animate(scene, instance, *clip, seconds(0.4));
}

void read_recording(std::string_view bytes) {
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
        {"headset", [](std::string_view bytes) { parse_headset(bytes, "input"); }},
        {"script", [](std::string_view bytes) { parse_script(bytes, "input"); }},
        {"poses", [](std::string_view bytes) { parse_pose_file(bytes, "input"); }},
        {"manifest", [](std::string_view bytes) { load_actions(as_file(bytes)); }},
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

// usage: conformance_application BACKEND STEREO_MODE REFERENCE_SPACE ACTIONS RECORDING
//
// One application for every backend, with the mode and the space given as numbers. The simulator
// takes its settings, and leaves its picture and report, as the two simulated runtimes do.
#include <fmt/core.h>

#include <vergence/core/files.hpp>
#include <vergence/xr/manifest.hpp>
#include <vergence/xr/openvr.hpp>
#include <vergence/xr/openxr.hpp>
#include <vergence/xr/recording.hpp>

#include "simulator/openxr_runtime/report.hpp"
#include "simulator/runtime_settings.hpp"
#include "support/drawing.hpp"

using namespace vergence;
using namespace std::chrono_literals;

namespace {

void play(Runtime& runtime, test::Drawing& drawing) {
    const Scene scene = test::ring_of_boxes();
    const ActionSet driving = runtime.actions().find_set("driving");
    const auto rumble = runtime.actions().find<HapticAction>("driving", "rumble");
    for (;;) {
        const Frame& frame = runtime.wait_frame();
        if (frame.has(EventType::quit)) return;
        runtime.set_active(driving, frame.input(actions::secondary).down);
        if (frame.input(actions::primary).pressed) {
            runtime.vibrate(Hand::right, {.duration = 100ms, .frequency = 80, .amplitude = 0.5F});
            runtime.vibrate(Hand::left, {.duration = 2s, .frequency = 200, .action = rumble});
        }
        if (frame.input(actions::grab).pressed)
            runtime.vibrate(Hand::left, {250us, 320, 0.25F, rumble});
        if (frame.has(EventType::focus_lost)) runtime.vibrate(Hand::left, {1s, 100});
        drawing.draw(runtime, frame, scene);
    }
}

std::unique_ptr<Simulator> simulate(const RuntimeSettings& settings, const RuntimeOptions& options,
                                    test::Drawing& drawing) {
    Headset headset = load_headset(settings.headset);
    for (std::uint32_t* side : {&headset.view_size.width, &headset.view_size.height}) {
        *side = static_cast<std::uint32_t>(std::lround(*side * settings.render_scale));
    }
    drawing.keeps_picture = true;
    return std::make_unique<Simulator>(
        SimulatorOptions{.headset = headset, .script = load_script(settings.script), .depth = true},
        options, &drawing);
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 6) return 2;
    const std::string_view backend = arguments[1];
    test::Drawing drawing;
    drawing.settings.stereo = static_cast<StereoMode>(std::stoi(arguments[2]));
    const RuntimeOptions options{
        .actions = load_actions(arguments[4]),
        .reference_space = static_cast<ReferenceSpace>(std::stoi(arguments[3]))};
    if (backend != "simulator") {
        play(*record((backend == "openxr" ? open_openxr : open_openvr)(options, drawing),
                     arguments[5]),
             drawing);
        return 0;
    }
    const auto settings = RuntimeSettings::from_environment();
    auto owned = simulate(settings, options, drawing);
    const Simulator& simulator = *owned;
    const auto runtime = record(std::move(owned), arguments[5]);
    play(*runtime, drawing);
    save_png(drawing.picture, settings.screenshot);
    write_file(settings.report, openxr_runtime::Report().to_json(simulator.haptics()));
}

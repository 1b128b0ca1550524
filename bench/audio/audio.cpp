// Times Audio::update with voices that circle the head, with and without the mixing.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <vergence/audio/audio.hpp>
#include <vergence/core/platform.hpp>
#include <vergence/testing/session.hpp>

namespace {

using namespace vergence;

/// The median, in microseconds. With no device, a frame that takes no time has nothing mixed, which
/// leaves what the frame's thread does while a device's thread mixes.
double measure(int voices, bool mixes) {
    testing::Session vr({.app = {.log = {[](Severity, std::string_view) {}}, .headset = "vive"}});
    Audio audio(vr.app, vr.rig);
    const Sound sound =
        make_sound(seconds(1), [](double t) { return std::sin(3000 * t * t) / 50; });
    const Node carousel = vr.scene.add_node();
    for (int i = 0; i < voices; ++i) {
        const Angle angle = degrees(137.5F * static_cast<float>(i));
        const Node node = vr.scene.add_node(
            {.position = {3 * cos(angle), 3 * sin(angle), static_cast<float>(i % 4)},
             .parent = carousel});
        audio.play(
            sound,
            {.node = node, .pitch = 0.9F + 0.01F * static_cast<float>(i % 20), .loop = true});
    }

    std::vector<double> times;
    for (int step = 0; step < 450; ++step) {
        Frame frame = vr.step();
        if (!mixes) frame.delta = {};
        vr.scene.set_rotation(carousel, rotation_z(degrees(step)));
        const Duration before = platform::thread_cpu_time();
        audio.update(frame);
        times.push_back((platform::thread_cpu_time() - before).seconds() * 1e6);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

}  // namespace

int main() {
    fmt::print("voices  frame thread us  with mixing us  of one core at 90 Hz\n");
    for (const int voices : {64, 640}) {
        const double all = measure(voices, true);
        fmt::print("{:>6} {:>16.1f} {:>15.0f} {:>20.1f}%\n", voices, measure(voices, false), all,
                   all * 90 / 1e4);
    }
}

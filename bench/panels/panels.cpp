// Times Ui::update with panels of 600 by 450 pixels and a dozen widgets, and counts their redraws.
#include <algorithm>

#include <fmt/core.h>

#include <vergence/core/platform.hpp>
#include <vergence/testing/session.hpp>
#include <vergence/ui/ui.hpp>

namespace {

using namespace vergence;

void show_settings(int number, bool scrolls) {
    if (scrolls) ImGui::Dummy({0, static_cast<float>(number % 7)});
    bool is_on = true;
    float value = 0.4F;
    ImGui::Text("The count stands at %d", number);
    for (const char* name : {"Shadows", "Vignette", "Snap turning"}) ImGui::Checkbox(name, &is_on);
    for (const char* name : {"Speed", "Volume", "Height"}) ImGui::SliderFloat(name, &value, 0, 1);
    for (const char* name : {"Back", "Reset", "Save", "Load", "Quit"}) {
        ImGui::Button(name);
        ImGui::SameLine();
    }
}

/// Returns whether exactly the panels that changed were drawn.
bool measure(int count, int changing, bool scrolls = false) {
    testing::Session vr({.app = {.log = {[](Severity, std::string_view) {}}, .headset = "vive"}});
    Ui ui(vr.app, vr.rig);
    int step = 0;
    std::vector<std::pair<Node, std::shared_ptr<const Image>>> panels(count);
    for (int i = 0; i < count; ++i) {
        const int column = i % 10 - 5, row = i / 10;
        const PanelDescription description{
            .title = "Settings",
            .position = {0.7F * static_cast<float>(column), 2, 1.5F + static_cast<float>(row) / 2}};
        panels[i].first = ui.add_panel(
            description, [&, i] { show_settings(i < changing ? step + 10 : 0, scrolls); });
    }
    vr.move_hand(Hand::right, {0, 0, 1.5F});

    constexpr int warm_up = 5, steps = 100;
    std::vector<double> times;
    int redraws = 0;
    for (step = -warm_up; step < steps; ++step) {
        const Frame& frame = vr.step();
        const Duration before = platform::thread_cpu_time();
        ui.update(frame);
        const Duration spent = platform::thread_cpu_time() - before;
        if (step >= 0) times.push_back(spent.seconds() * 1e6);
        for (auto& [node, picture] : panels) {
            if (step >= 0 && picture != ui.picture(node)) ++redraws;
            picture = ui.picture(node);
        }
    }
    std::ranges::sort(times);
    fmt::print("{:>6} {:>9} {:<10} {:>16.1f} {:>10.0f}\n", count, changing,
               scrolls ? "everything" : "a number", 1.0 * redraws / steps, times[times.size() / 2]);
    return redraws == changing * steps;
}

}  // namespace

int main() {
    fmt::print("panels  changing what        redraws a frame  median us\n");
    bool is_right = true;
    for (const int count : {10, 100}) {
        for (const int changing : {0, 1, count}) is_right = measure(count, changing) && is_right;
        is_right = measure(count, 1, true) && is_right;
    }
    if (!is_right) fmt::print(stderr, "Only the panels that change should be drawn.\n");
    return is_right ? 0 : 1;
}

#include "settings_panel.hpp"

#include <utility>

#include <vergence/simulator/simulator.hpp>

namespace demo {
namespace {

using namespace vergence;

/// A row of radio buttons. Returns whether one was clicked.
template <class Value>
bool choose(const char* title, Value& value,
            std::initializer_list<std::pair<const char*, Value>> choices) {
    bool is_clicked = false;
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(title);
    float column = 130;
    for (const auto& [name, choice] : choices) {
        ImGui::SameLine(std::exchange(column, 0));
        if (!ImGui::RadioButton(name, value == choice)) continue;
        value = choice;
        is_clicked = true;
    }
    return is_clicked;
}

void show_stereo(App& app) {
    using enum StereoMode;
    RenderSettings settings = app.options().render;
    if (choose("Stereo", settings.stereo, {{"Auto", automatic}, {"Two passes", two_pass}}) ||
        choose("", settings.stereo, {{"Instanced", instanced}, {"Multiview", multiview}})) {
        app.set_render_settings(settings);
    }
}

void show_comfort(Walker& walker) {
    WalkerSettings settings = walker.settings();
    WalkerControls& controls = settings.controls;
    choose("Turning", controls.turning, {{"Snap", Turning::snap}, {"Smooth", Turning::smooth}});
    choose("Walk by", controls.steering, {{"Head", Steering::head}, {"Hand", Steering::hand}});
    choose("Speed", settings.speed, {{"Stroll", 1.5F}, {"Run", 3.0F}});
    choose("Vignette", settings.vignette.strength,
           {{"On", WalkerSettings{}.vignette.strength}, {"Off", 0.0F}});
    walker.set_settings(settings);
}

void show_headsets(Simulator& simulator) {
    ImGui::SetNextItemWidth(-1);
    if (!ImGui::BeginCombo("##headset", simulator.headset().name.c_str())) return;
    for (const std::string_view name : headset_names()) {
        if (ImGui::Selectable(std::string(name).c_str())) simulator.set_headset(load_headset(name));
    }
    ImGui::EndCombo();
}

}  // namespace

void show_settings(App& app, Walker& walker) {
    if (Simulator* simulator = app.simulator()) {
        show_headsets(*simulator);
    } else {
        ImGui::TextUnformatted(app.runtime().info().headset.c_str());
    }
    show_stereo(app);
    ImGui::Separator();
    show_comfort(walker);
}

}  // namespace demo

#include "demo.hpp"

#include <algorithm>
#include <cmath>

#include "settings_panel.hpp"

namespace demo {
namespace {

/// A tune of bells that can loop.
Sound make_chimes() {
    static constexpr double hertz[] = {523, 784, 659, 880, 587, 784, 1047, 659};
    constexpr int notes = std::size(hertz);
    constexpr double beat = 0.75;
    return make_sound(seconds(notes * beat), [](double time) {
        const auto latest = static_cast<int>(time / beat);
        double sum = 0;
        for (int note = latest - 2; note <= latest; ++note) {
            const double age = time - note * beat;
            const double phase = 2 * pi<double> * hertz[(note + notes) % notes] * age;
            sum += (std::sin(phase) + 0.2 * std::sin(2.76 * phase)) * std::exp(-3 * age) *
                   std::min(age * 300, 1.0);
        }
        return 0.3 * sum;
    });
}

Sound make_knock() {
    return make_sound(milliseconds(120), [](double time) {
        return std::sin(2 * pi<double> * 420 * time) * std::exp(-55 * time);
    });
}

}  // namespace

Demo::Demo(App& app, Rig& rig, const Garden& garden)
    : walker(rig, Colliders(rig.scene())),
      garden_(garden),
      hands_(rig, app.runtime()),
      physics_(rig.scene()),
      grabber_(rig, app.runtime(), {.physics = &physics_, .walls = &walker.colliders()}),
      toys_(garden.palette, garden.ground, physics_, grabber_),
      desk_(rig.scene(), garden.palette, garden.ground, grabber_),
      ui_(app, rig),
      audio_(app, rig),
      knock_(make_knock()) {
    physics_.add_scenery(garden.ground);
    walker.colliders().add(garden.ground);
    walker.colliders().add(garden.parapet, {.walkable = false});
    walker.colliders().add(garden.lift);

    const Node settings = ui_.add_panel({.title = "Settings",
                                         .size = {0.75F, 0.67F},
                                         .pixels_per_metre = 700,
                                         .position = {1.15F, 1.9F, 1.4F},
                                         .rotation = rotation_z(-30_deg)},
                                        [this, &app] { show_settings(app, walker); });
    ui_.add_frame_times({.size = {0.75F, 0.4F},
                         .pixels_per_metre = 700,
                         .position = {0, 0, -0.55F},
                         .parent = settings});
    add_signs();

    desk_.slider.set_value(0.74F);
    desk_.lever.set_value(0.5F);
    garden.set_time_of_day(desk_.slider.value());
    chimes_ =
        audio_.play(make_chimes(), {.node = garden.rings, .loop = true, .full_volume_distance = 3});
}

void Demo::add_signs() {
    for (const auto& [text, x] : {std::pair{"Tidy up", -0.31F}, {"Sun", 0.0F}, {"Rings", 0.31F}}) {
        ui_.add_label(text, {.size = 0.06F,
                             .position = {x, -0.13F, 0.002F},
                             .rotation = rotation_x(-90_deg),
                             .parent = desk_.top});
    }
    ui_.add_label("Point, grip and throw", {.size = 0.05F, .position = {0, 1.098F, 0.82F}});
}

void Demo::update(const Frame& frame) {
    const auto elapsed = static_cast<float>(frame.delta.seconds());
    garden_.animate(frame.time, 60_deg * desk_.lever.value() * elapsed);
    walker.update(frame);
    hands_.update(frame);
    grabber_.update(frame);

    if (desk_.button.update(frame)) toys_.tidy_up();
    if (desk_.slider.update()) garden_.set_time_of_day(desk_.slider.value());
    if (desk_.lever.update()) audio_.set_paused(chimes_, desk_.lever.value() == 0);
    toys_.update();
    physics_.update(frame.delta);
    for (const Impact& impact : physics_.impacts()) {
        audio_.play(knock_, {.position = relabel<Parent>(impact.point),
                             .volume = std::min(impact.speed / 5, 1.0F)});
    }

    ui_.update(frame);
    audio_.update(frame);
}

}  // namespace demo

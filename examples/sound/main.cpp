#include <cmath>

#include <vergence/vergence.hpp>

using namespace vergence;

int main(int count, char** arguments) {
    App app({.name = "Sound"});
    Scene scene;
    Rig rig(scene);
    const Node bell = scene.add_node({.mesh = scene.add(make_cone()), .position = {1, 3, 1.5F}});

    const auto ring = [](double t) { return 0.5 * std::sin(5500 * t) * std::exp(-8 * t); };
    const Sound sound = count > 1 ? load_sound(arguments[1]) : make_sound(seconds(1), ring);
    Audio audio(app, rig);
    audio.play(sound, {.node = bell, .loop = true});

    while (auto frame = app.next_frame()) {
        rig.update(*frame);
        if (frame->input(actions::select).pressed) audio.play(sound, {.pitch = 2});  // Ambient.
        audio.update(*frame);
        app.render(scene, rig);
    }
}

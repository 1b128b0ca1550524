#include "demo.hpp"

int main() try {
    vergence::App app({.name = "Vergence demo"});
    vergence::Scene scene;
    const demo::Garden garden(scene);
    vergence::Rig rig(scene);
    demo::Demo demo(app, rig, garden);
    while (auto frame = app.next_frame()) {
        rig.update(*frame);
        demo.update(*frame);
        app.render(scene, rig);
    }
} catch (const vergence::Error& error) {
    vergence::Log{}.error(error.what());
    return 1;
}

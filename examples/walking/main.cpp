#include <vergence/vergence.hpp>

int main(int argc, char** argv) try {
    vergence::App app({.name = "Walking"});  // A headset if there is one, else the simulator.
    vergence::Scene scene;
    scene.add(vergence::load_gltf(argc > 1 ? argv[1] : "room.glb"));
    vergence::Rig rig(scene);      // The user moves by moving the rig.
    vergence::Walker walker(rig);  // Collides with every mesh in the scene.
    while (auto frame = app.next_frame()) {
        rig.update(*frame);
        walker.update(*frame);  // The left stick walks; the right one turns and teleports.
        app.render(scene, rig);
    }
} catch (const vergence::Error& error) {
    vergence::Log{}.error(error.what());
    return 1;
}

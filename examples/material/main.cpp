#include <vergence/app/app.hpp>
#include <vergence/scene/shapes.hpp>

#include "shaders/rings.hpp"

using namespace vergence;

int main() {
    App app({.name = "Material"});
    Scene scene;
    const MaterialId rings = scene.add(
        Material{.base_color = {1, 0.4F, 0.1F}, .shader = &shaders::rings, .parameters = {5}});
    scene.add_node({.mesh = scene.add(make_quad()), .material = rings, .position = {0, 1, 1.6F}});
    Rig rig(scene);
    while (auto frame = app.next_frame()) {
        rig.update(*frame);
        app.render(scene, rig);
    }
}

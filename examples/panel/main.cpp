#include <vergence/vergence.hpp>

using namespace vergence;

int main() {
    App app({.name = "Panel"});
    Scene scene;
    Rig rig(scene);
    const Node box = scene.add_node({.mesh = scene.add(make_box()), .position = {1.5F, 3, 1}});

    Ui ui(app, rig);
    const Node sign = ui.add_label("Grüße · Привет · Γεια", {.position = {0, 1.5F, 2}});
    float turn = 0;
    ui.add_panel({.title = "Box", .size = {0.6F, 0.25F}, .position = {0, 1, 1.5F}}, [&] {
        if (ImGui::SliderFloat("Turn", &turn, 0, 90, "%.0f°")) {
            scene.set_rotation(box, rotation_z(degrees(turn)));
        }
        if (ImGui::Button("Change the sign")) ui.set_text(sign, "Changed");
    });
    ui.add_frame_times(wrist_panel(rig, Hand::left));

    while (auto frame = app.next_frame()) {
        rig.update(*frame);
        ui.update(*frame);
        app.render(scene, rig);
    }
}

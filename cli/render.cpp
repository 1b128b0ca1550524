#include "commands.hpp"
#include "core/fail.hpp"
#include "framing.hpp"
#include "scene_file.hpp"
#include "start.hpp"

namespace vergence::cli {
namespace {

struct RenderOptions {
    SceneFile scene;
    std::string output;
    AppOptions app{.runtime = RuntimeChoice::simulator,
                   .mirror = std::nullopt,
                   .frames = 1,
                   .read_variable = false,
                   .catch_interrupts = false};
};

Pose<Head, World> framing_view(const Scene& scene, const Prefab& prefab) {
    const Box<World> bounds = world_bounds(prefab);
    Colliders colliders(scene);
    if (could_be_room(bounds)) colliders.add();
    return view_from_inside(colliders, bounds).value_or(view_from_outside(bounds));
}

int render(RenderOptions& options) {
    AppOptions& settings = options.app;
    if (options.output.empty() == settings.screenshot.empty()) {
        fail(ErrorCode::bad_usage, "name one picture to write, with -o FILE");
    }
    if (settings.screenshot.empty()) settings.screenshot = options.output;
    check_options(settings, {options.scene.path});
    const Prefab prefab = options.scene.load();
    Scene scene;
    scene.add(prefab);

    Start start;
    if (!is_scripted(settings)) {
        const Pose<Head, World> head =
            settings.head ? relabel<Head, World>(*settings.head) : framing_view(scene, prefab);
        start = Start(head, head.position.z, settings);
    }
    App app(std::move(settings));
    Rig rig(scene);
    while (const Frame* frame = app.next_frame()) {
        rig.update(*frame);
        start.apply(app, *frame, rig);
        app.render(scene, rig);
    }
    return 0;
}

}  // namespace

void add_render(CommandLine& tool) {
    const auto options = std::make_shared<RenderOptions>();
    CommandLine& command = tool.command("render", "Draws one frame of a glTF file into a PNG.");
    options->scene.add_options(command, true);
    command.option("-o,--output", "FILE", "The picture, with the views side by side",
                   options->output);
    add_frame_options(command, options->app);
    command.on_run([options] { return render(*options); });
}

}  // namespace vergence::cli

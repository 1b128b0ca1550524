#include <algorithm>
#include <set>

#include <vergence/core/platform.hpp>
#include <vergence/interact/grabber.hpp>
#include <vergence/interact/hand_models.hpp>
#include <vergence/interact/walker.hpp>

#include "commands.hpp"
#include "demo/demo.hpp"
#include "framing.hpp"
#include "loose_things.hpp"
#include "scene_file.hpp"
#include "start.hpp"

namespace vergence::cli {
namespace {

struct ViewOptions {
    SceneFile scene;
    std::optional<bool> flies;
    AppOptions app{.read_variable = false};
};

// Clips that move different things belong together; those that move the same are alternatives.
std::vector<const AnimationClip*> clips_to_play(const PrefabInstance& instance) {
    std::vector<const AnimationClip*> clips;
    std::set<std::pair<std::uint32_t, AnimatedProperty>> taken;
    for (const auto& clip : instance.animations) {
        if (std::ranges::any_of(clip->channels, [&](const AnimationChannel& channel) {
                return taken.contains({channel.node, channel.property});
            })) {
            continue;
        }
        clips.push_back(clip.get());
        for (const auto& channel : clip->channels) taken.insert({channel.node, channel.property});
    }
    return clips;
}

Start start_at(const Pose<Head, World>& head, const Colliders& colliders, AppOptions& options) {
    const auto floor = floor_under(colliders, head.position);
    return {head, floor ? floor->z : head.position.z - standing_eye_height, options};
}

Start choose_start(const Prefab& prefab, const Colliders& colliders, AppOptions& options) {
    // Under `vergence simulate`, the script is the runtime's.
    const bool runtime_has_script = options.runtime != RuntimeChoice::simulator && !options.head &&
                                    platform::environment_variable("VERGENCE_SIMULATOR_SCRIPT");
    if (is_scripted(options) || runtime_has_script) return {};
    if (options.head) return start_at(relabel<Head, World>(*options.head), colliders, options);
    const Box<World> bounds = world_bounds(prefab);
    auto head = view_from_origin(colliders, bounds);
    if (!head) head = view_from_inside(colliders, bounds);
    return start_at(head.value_or(view_from_outside(bounds)), colliders, options);
}

void choose_movement(const ViewOptions& options, const Rig& rig, Walker& walker) {
    if (options.flies.value_or(!floor_under(walker.colliders(), rig.head().position))) walker.fly();
}

int view_demo(ViewOptions& options) {
    Scene scene;
    const demo::Garden garden(scene);
    Start start;
    if (options.app.head && !is_scripted(options.app)) {
        Colliders colliders(scene);
        colliders.add(garden.ground);
        start = start_at(relabel<Head, World>(*options.app.head), colliders, options.app);
    }
    App app(std::move(options.app));
    Rig rig(scene);
    demo::Demo demo(app, rig, garden);
    while (const Frame* frame = app.next_frame()) {
        rig.update(*frame);
        if (start.apply(app, *frame, rig)) choose_movement(options, rig, demo.walker);
        demo.update(*frame);
        app.render(scene, rig);
    }
    return 0;
}

int view(ViewOptions& options) {
    check_options(options.app, {options.scene.path});
    const Prefab prefab = options.scene.load();
    Scene scene;
    const PrefabInstance instance = scene.add(prefab);
    const std::vector<const AnimationClip*> clips = clips_to_play(instance);
    Colliders colliders(scene);
    colliders.add();

    Start start = choose_start(prefab, colliders, options.app);
    App app(std::move(options.app));
    Rig rig(scene);
    Walker walker(rig, std::move(colliders));
    HandModels hands(rig, app.runtime());
    // Nearly anything can be grabbed, so an outline would only be in the way of looking.
    Grabber grabber(rig, app.runtime(), {.highlight = std::nullopt, .walls = &walker.colliders()});
    for (const Node thing : loose_things(scene, prefab, instance)) {
        grabber.add(thing, {.second_hand = SecondHand::stretches});
    }
    while (const Frame* frame = app.next_frame()) {
        rig.update(*frame);
        if (start.apply(app, *frame, rig)) choose_movement(options, rig, walker);
        for (const AnimationClip* clip : clips) animate(scene, instance, *clip, frame->time);
        walker.update(*frame);
        hands.update(*frame);
        grabber.update(*frame);
        // What is let go of hangs in the air, where it would bar the way.
        for (const GrabEvent& event : grabber.events()) walker.colliders().ignore(event.node);
        app.render(scene, rig);
    }
    return 0;
}

}  // namespace

void add_view(CommandLine& tool) {
    const auto options = std::make_shared<ViewOptions>();
    CommandLine& command = tool.command("view", "Walks through a glTF file, or the demo.");
    options->scene.add_options(command, false);
    add_runtime_options(command, options->app);
    command.choice("--move", "(default: walk if there is a floor within 3 m below the head)",
                   options->flies, {{"walk", false}, {"fly", true}});
    add_frame_options(command, options->app);
    command.use_variable(options_variable);
    command.on_run(
        [options] { return options->scene.path.empty() ? view_demo(*options) : view(*options); });
}

}  // namespace vergence::cli

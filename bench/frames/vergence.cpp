// A workload on Vergence, written as a user would: one node for each object, and nothing turned on.
// MSAA, shadows and the sky are off, and shading is diffuse, since the peers do no more.
//
//   moving=PERCENT bulk=1 churn=NODES depth=LEVELS eyes=1 shading=physical lights=N characters=N
//   shadows=1 msaa=4 occlusion=0 lod=0 foveation=1 stereo=MODE late_model=FILE picture=FILE hand=1
//   far=METRES dome=1 gltf=FILE, which only saves the workload

#include <unistd.h>

#include <fstream>

#include <vergence/app/app.hpp>
#include <vergence/core/files.hpp>
#include <vergence/gltf/gltf.hpp>
#include <vergence/scene/shapes.hpp>
#include <vergence/simulator/simulator.hpp>

#include "frames/crowd.hpp"
#include "frames/export.hpp"
#include "frames/stopwatch.hpp"

namespace bench {
namespace {

std::string write_headset(const Settings& settings) {
    const float edge = tan(field_of_view / 2);
    const auto eye = [&](float x) {
        return fmt::format(R"({{"tan": {{"left": -{0}, "right": {0}, "bottom": -{0}, "top": {0}}},
            "eye_to_head": [[1, 0, 0, {1}], [0, 1, 0, 0], [0, 0, 1, 0]]}})",
                           edge, x);
    };
    const std::string eyes = settings.number("eyes", 2) == 1
                                 ? eye(0)
                                 : eye(-eye_distance / 2) + "," + eye(eye_distance / 2);
    const std::string path = settings.text("folder", ".") + "/headset.json";
    write_file(
        path, fmt::format(
                  R"({{"name": "Bench", "refresh_hz": {}, "render_size": [{}, {}], "eyes": [{}]}})",
                  frames_per_second, settings.width(), settings.height(), eyes));
    return path;
}

AppOptions options_for(const Settings& settings) {
    const std::map<std::string, StereoMode> modes{{"auto", StereoMode::automatic},
                                                  {"instanced", StereoMode::instanced},
                                                  {"multiview", StereoMode::multiview},
                                                  {"two-pass", StereoMode::two_pass}};
    AppOptions options{.name = "Bench",
                       .log = {[](Severity, std::string_view) {}},
                       .runtime = RuntimeChoice::simulator,
                       .headset = write_headset(settings),
                       .background = Color{0, 0, 0},
                       .mirror = std::nullopt,
                       .screenshot = settings.text("picture")};
    // A simulator with no window waits for assets, so that its pictures repeat.
    if (!settings.text("late_model").empty()) options.runtime = RuntimeChoice::openxr;
    options.catch_interrupts = false;
    options.render.stereo = modes.at(settings.text("stereo", "auto"));
    options.render.msaa = settings.number("msaa", 1);
    options.render.shadows = settings.number("shadows") != 0;
    options.render.foveation = settings.number("foveation") != 0;
    options.render.occlusion = settings.number("occlusion", 1) != 0;
    options.render.lod_error =
        std::stof(settings.text("lod", std::to_string(options.render.lod_error)));
    return options;
}

class Population {
public:
    Population(Scene& scene, const Workload& workload, const Settings& settings)
        : scene_(scene),
          objects_(workload.objects),
          churn_(settings.number("churn")),
          is_bulk_(settings.number("bulk") != 0) {
        const Prefab assets =
            to_prefab(workload, settings.text("shading") == "physical" ? Shading::physical
                                                                       : Shading::diffuse);
        for (const auto& mesh : assets.meshes) meshes_.push_back(scene.add(mesh));
        for (auto [material, textures] : assets.materials) {
            if (textures[0] != no_part)
                material.base_color_map.texture = scene.add(assets.textures[textures[0]]);
            materials_.push_back(scene.add(material));
        }
        // With a depth, every hundred objects hang from a chain of that many nodes, and all chains
        // from one.
        const int depth = settings.number("depth");
        root_ = depth > 0 ? scene.add_node() : Node{};
        Node parent;
        for (const Object& object : objects_) {
            for (int level = 0; nodes_.size() % 100 == 0 && level < depth; ++level)
                parent = scene.add_node({.parent = level == 0 ? root_ : parent});
            nodes_.push_back(scene.add_node(describe(object, parent)));
        }
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            if (static_cast<int>(i % 100) < settings.number("moving")) movers_.push_back(i);
        }
        for (const std::size_t i : movers_) moving_nodes_.push_back(nodes_[i]);
        poses_.resize(movers_.size());
    }

    /// The sines, and the choice of what to replace, which are not timed.
    void plan(int frame) {
        for (std::size_t i = 0; i < movers_.size(); ++i)
            poses_[i] = moved(objects_[movers_[i]], frame);
        for (const Replacement& done : replacements_) nodes_[done.object] = done.node;
        replacements_.clear();
        for (int i = 0; i < churn_; ++i) {
            const std::size_t object = next_to_replace_ = (next_to_replace_ + 7919) % nodes_.size();
            replacements_.push_back({object, nodes_[object], describe(objects_[object], {})});
        }
    }

    void update() {
        if (is_bulk_) {
            scene_.set_poses(moving_nodes_, poses_);
        } else {
            for (std::size_t i = 0; i < poses_.size(); ++i)
                scene_.set_pose(moving_nodes_[i], poses_[i]);
        }
        // All go before any comes, or each would get back its own slot, with its own mesh in it.
        for (const Replacement& one : replacements_) scene_.remove(one.node);
        for (Replacement& one : replacements_) one.node = scene_.add_node(one.description);
    }

private:
    struct Replacement {
        std::size_t object;
        Node node;
        NodeDescription description;
    };

    NodeDescription describe(const Object& object, Node parent) const {
        return {meshes_[object.shape],          materials_[object.paint],
                Point<Parent>(object.position), rotation_z(radians(object.yaw)),
                Vec3{1, 1, 1} * object.scale,   parent};
    }

    Scene& scene_;
    const std::vector<Object>& objects_;
    int churn_;
    bool is_bulk_;
    std::vector<MeshId> meshes_;
    std::vector<MaterialId> materials_;
    Node root_;
    std::vector<Node> nodes_;
    std::vector<std::size_t> movers_;
    std::vector<Node> moving_nodes_;
    std::vector<Pose<Model, Parent>> poses_;
    std::vector<Replacement> replacements_;
    std::size_t next_to_replace_ = 0;
};

// Of 4 m range, over the middle of the field.
void add_lights(Scene& scene, int count) {
    for (int i = 0; i < count; ++i) {
        const Vec3 position =
            rotate(Vec3{0, 2 * std::sqrt(static_cast<float>(i + 1)), 1}, rotation_z(137.5_deg * i));
        scene.set_light(scene.add_node({.position = Point<Parent>(position)}),
                        Light{.intensity = 5, .range = 4});
    }
}

long resident_kib() {
    long size = 0;
    long resident = 0;
    std::ifstream("/proc/self/statm") >> size >> resident;
    return resident * sysconf(_SC_PAGESIZE) / 1024;
}

void run_on_vergence(const Settings& settings) {
    const Workload workload = make_workload(settings);
    if (!settings.text("gltf").empty()) return write_gltf(workload, settings.text("gltf"));
    App app(options_for(settings));
    Scene scene;
    Population population(scene, workload, settings);
    add_lights(scene, settings.number("lights"));
    Crowd crowd(scene, settings.number("characters"));
    Rig rig(scene, {.near_distance = near_distance,
                    .far_distance = static_cast<float>(
                        settings.number("far", static_cast<int>(far_distance)))});

    const Node hand = settings.number("hand") == 0
                          ? Node{}
                          : scene.add_node({.mesh = scene.add(make_sphere(0.1F))});

    if (settings.number("dome") != 0)
        scene.add_node({scene.add(make_sphere(20)),
                        scene.add(Material{.shading = Shading::diffuse, .double_sided = true})});

    std::optional<GltfLoading> loading;
    bool is_loading = !settings.text("late_model").empty();

    Stopwatch stopwatch(settings);
    std::vector<double> gpu_times;
    const RenderStats& stats = app.render_stats();
    for (int turn = 0; turn < settings.all_frames() || is_loading || stats.is_streaming; ++turn) {
        if (is_loading && turn == settings.warm_up_frames())
            loading.emplace(settings.text("late_model"));
        population.plan(turn);
        if (app.simulator() != nullptr)
            app.simulator()->move_head(
                relabel<Head, Stage>(workload.head[turn % workload.head.size()]));
        const auto submit = [&] {
            const Frame& frame = *app.next_frame();
            rig.update(frame);
            population.update();
            crowd.play(frame.time);
            if (hand)
                scene.set_position(hand,
                                   {0.2F, 0.4F, 0.01F * static_cast<float>(turn % 30) - 0.4F});
            if (loading && loading->add_to(scene)) is_loading = false;
            app.render(scene, rig);
        };
        stopwatch.time(submit, [] {});
        if (turn >= settings.warm_up_frames()) gpu_times.push_back(stats.gpu_time.milliseconds());
    }
    stopwatch.print(fmt::format("gpu={:.3f} draws={} triangles={} hidden={} host_kib={}",
                                percentile(gpu_times, 0.5), stats.draws, stats.triangles,
                                stats.hidden_triangles,
                                resident_kib() - workload.objects.size() * sizeof(Object) / 1024));
    app.finish();
}

}  // namespace
}  // namespace bench

int main(int count, char** words) {
    bench::run_on_vergence({count, words});
}

// A long session in which everything keeps changing and failing. VERGENCE_SOAK_FRAMES lengthens it.
#include <malloc.h>

#include <filesystem>
#include <random>

#include <vergence/core/platform.hpp>

#include "faulty_vulkan.hpp"
#include "stage.hpp"
#include "support/folders.hpp"
#include "support/places.hpp"

namespace vergence::test {
namespace {

struct Holdings {
    std::int64_t heap_bytes, gpu_bytes, gpu_objects, open_files, threads;
};

Holdings holdings() {
    const auto entries = [](const char* folder) {
        return std::distance(std::filesystem::directory_iterator(folder), {});
    };
    const struct mallinfo2 heap = mallinfo2();
    return {static_cast<std::int64_t>(heap.uordblks + heap.hblkhd), vulkan().bytes,
            vulkan().objects, entries("/proc/self/fd"), entries("/proc/self/task")};
}

// Drawing on the CPU costs by the pixel.
constexpr std::string_view tiny_headset =
    R"({"name": "Tiny", "refresh_hz": 90, "render_size": [16, 16],
  "eyes": [{"tan": {"left": -1, "right": 1, "bottom": -1, "top": 1},
            "eye_to_head": [[1, 0, 0, -0.03], [0, 1, 0, 0], [0, 0, 1, 0]]},
           {"tan": {"left": -1, "right": 1, "bottom": -1, "top": 1},
            "eye_to_head": [[1, 0, 0, 0.03], [0, 1, 0, 0], [0, 0, 1, 0]]}]})";

struct Place {
    Scene scene;
    Rig rig{scene};
    std::vector<Node> models;
};

class Soak : public ::testing::Test {
protected:
    static constexpr int round_frames = 1000;

    void turn() {
        const Frame& frame = *app.next_frame();
        Place& place = *places[shown];
        place.rig.update(frame);
        if (const auto loaded = loading ? loading->poll() : std::nullopt) {
            place.models.push_back(place.scene.add(*loaded).root);
        }
        for (const Node model : place.models) {
            place.scene.set_position(model, {0.1F * sin(degrees(frames)), 0, 0});
        }
        app.render(place.scene, place.rig);
        ++frames;
    }

    void change_something() {
        Place& place = *places[shown];
        const auto choice = random() % 16;
        if (choice < 4) {
            loading.emplace(files[choice % 2]);
        } else if (choice < 7) {
            const MeshId mesh =
                place.scene.add(make_sphere(0.2F, 4 + static_cast<int>(random() % 20)));
            place.models.push_back(place.scene.add_node({.mesh = mesh}));
            place.scene.release(mesh);
        } else if (choice < 12 && !place.models.empty()) {
            std::swap(place.models[random() % place.models.size()], place.models.back());
            place.scene.remove(place.models.back());
            place.models.pop_back();
        } else if (choice == 12) {
            shown = 1 - shown;
        } else if (choice == 13) {
            places[1] = std::make_unique<Place>();
        } else if (choice == 14) {
            app.set_render_scale(random() % 2 == 0 ? 1 : 1.5);
        } else {
            using enum ScriptEvent;
            constexpr ScriptEvent pairs[][2] = {{headset_off, headset_on},
                                                {focus_lost, focus_gained},
                                                {tracking_lost, tracking_found},
                                                {left_lost, left_found},
                                                {recenter, recenter}};
            interrupt(pairs[random() % std::size(pairs)]);
        }
    }

    void interrupt(const ScriptEvent (&pair)[2]) {
        for (const ScriptEvent event : pair) {
            app.simulator()->raise(event);
            turn();
        }
    }

    // Only every fourth round, so that a leak has time to grow before a new device clears it.
    void lose_the_device(int round) {
        if (round % 12 == 0) {
            interrupt({ScriptEvent::runtime_crash, ScriptEvent::runtime_back});
        } else if (round % 12 == 4) {
            vulkan().lose_device_after(static_cast<int>(random() % 200));
        } else if (round % 12 == 8) {
            vulkan().run_out_of_memory_after(static_cast<int>(random() % 200));
        }
    }

    /// Ends in the same state each time: the first place, with nothing in it but the card.
    Holdings play_round(int round) {
        constexpr int settling_frames = 100;
        const int end = frames + round_frames;
        lose_the_device(round);
        while (frames < end - settling_frames) {
            if (random() % 4 == 0) change_something();
            turn();
        }
        EXPECT_FALSE(vulkan().disarm());
        loading.reset();
        places[1] = std::make_unique<Place>();
        shown = 0;
        Place& place = *places[0];
        for (const Node model : place.models) place.scene.remove(model);
        place.models = {place.scene.add(load_gltf(files[0])).root};
        app.set_render_scale(1);
        while (frames < end) turn();
        EXPECT_TRUE(shows_card(app.snapshot(place.scene, place.rig))) << round;
        return holdings();
    }

    const ScratchFolder folder;
    const std::string files[2] = {folder.write("small.glb", card_file()),
                                  folder.write("large.glb", card_file(400))};
    App app{{.log = {[](Severity severity, std::string_view text) {
                 if (severity == Severity::error) ADD_FAILURE() << text;
             }},
             .runtime = RuntimeChoice::simulator,
             .headset = folder.write("tiny.json", tiny_headset),
             .render = {.msaa = 1, .shadows = false},
             .mirror = std::nullopt}};
    std::unique_ptr<Place> places[2] = {std::make_unique<Place>(), std::make_unique<Place>()};
    std::size_t shown = 0;
    std::optional<GltfLoading> loading;
    std::mt19937 random{11};
    int frames = 0;
};

TEST_F(Soak, KeepsMemoryAndHandlesFlat) {
    const int rounds =
        std::stoi(platform::environment_variable("VERGENCE_SOAK_FRAMES").value_or("12000")) /
        round_frames;
    // The first third sets the marks, since pools and caches grow to what they need.
    // A short run may build a pipeline or two for the first time after that.
    const bool is_short = rounds < 100;
    Holdings most{};
    for (int round = 0; round < rounds; ++round) {
        const Holdings now = play_round(round);
        fmt::print(
            "{:>7} frames: {} KiB of heap, {} KiB and {} objects on the GPU, {} files, {} "
            "threads\n",
            frames, now.heap_bytes >> 10, now.gpu_bytes >> 10, now.gpu_objects, now.open_files,
            now.threads);
        std::fflush(stdout);
        const auto check = [&](std::int64_t Holdings::* part, std::int64_t slack) {
            if (round <= rounds / 3) most.*part = std::max(most.*part, now.*part);
            EXPECT_LE(now.*part, most.*part + slack) << "after " << frames << " frames";
        };
        check(&Holdings::heap_bytes, (is_short ? 20 : 2) << 20);
        check(&Holdings::gpu_bytes, 0);
        check(&Holdings::gpu_objects, is_short ? 24 : 4);
        check(&Holdings::open_files, 0);
        check(&Holdings::threads, 1);
    }
}

}  // namespace
}  // namespace vergence::test

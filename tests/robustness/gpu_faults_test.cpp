// A GPU that runs out of memory, or is lost.
#include <cstdlib>
#include <thread>

#include <vergence/gpu/target_images.hpp>
#include <vergence/render/renderer.hpp>

#include "faulty_vulkan.hpp"
#include "openvr/environment.hpp"
#include "stage.hpp"
#include "support/errors.hpp"
#include "support/places.hpp"

namespace vergence::test {
namespace {

class GpuFaults : public ::testing::Test {
protected:
    void TearDown() override {
        vulkan().disarm();
        vulkan().capacity = INT64_MAX;
        EXPECT_EQ(vulkan().objects, 0);
        EXPECT_EQ(vulkan().bytes, 0);
    }

    testing::SessionOptions drawing() const {
        return {.app = {.log = messages.log(),
                        .render = {.msaa = 1, .shadows = false},
                        .render_scale = 0.05},
                .draw_every_frame = true};
    }

    Messages messages;
    const Prefab card = decode_gltf(card_file(), "card");
};

// One device serves all the trials, which also shows that a failure leaves it fit for use.
TEST_F(GpuFaults, EachAllocationOfARendererMayFailAndTheNextPictureIsTheSame) {
    const gpu::Device device;
    Scene scene;
    scene.add(card);
    add_box(scene, {-3, 0, -1}, {3, 3, 0});
    const Viewpoint viewpoint{to_affine(Pose<Head, World>{{0, 0.5F, 1.5F}}), load_headset().views};
    const auto picture = [&](std::optional<Renderer>& renderer) {
        if (!renderer) renderer.emplace(device);
        return renderer->snapshot(scene, viewpoint, {32, 32});
    };
    std::optional<Renderer> renderer;
    const Image expected = picture(renderer);
    ASSERT_TRUE(shows_card(expected));

    int calls = 0;
    for (;; ++calls) {
        renderer.reset();
        ASSERT_EQ(vulkan().objects, 0) << calls;
        vulkan().run_out_of_memory_after(calls);
        const auto outcome = fails_with(ErrorCode::gpu_out_of_memory, "ran out of memory",
                                        [&] { picture(renderer); });
        if (vulkan().disarm()) break;
        ASSERT_TRUE(outcome) << calls;
        ASSERT_TRUE(picture(renderer) == expected) << calls;
    }
    EXPECT_GT(calls, 50);
}

TEST_F(GpuFaults, AFailureWhileStreamingReachesTheFramesThread) {
    const gpu::Device device;
    const gpu::TargetImages images(device, {.view_size = {16, 16}, .view_count = 1});
    const Prefab large = decode_gltf(card_file(512), "large");
    int calls = 0;
    for (;; ++calls) {
        Renderer renderer(device, {.stereo = StereoMode::instanced, .msaa = 1, .shadows = false});
        Scene scene;
        int streaming_frames = 0;
        const auto draw = [&] {
            renderer.record(scene, {.views = {View{}}}, images.targets());
            renderer.submit(scene, {});
            return renderer.stats().is_streaming;
        };
        draw();
        scene.add(large);
        vulkan().run_out_of_memory_after(calls);
        const auto outcome = fails_with(ErrorCode::gpu_out_of_memory, "ran out of memory", [&] {
            while (draw()) {
                // Submissions count as calls, so they must not outrun the other threads.
                std::this_thread::sleep_for(
                    std::chrono::milliseconds(20 << std::min(streaming_frames++, 4)));
            }
        });
        if (vulkan().disarm()) {
            EXPECT_GT(streaming_frames, 0);
            break;
        }
        ASSERT_TRUE(outcome) << calls;
    }
    EXPECT_GT(calls, 10);
}

TEST_F(GpuFaults, EachAllocationOfARunningApplicationMayFailAndItCarriesOn) {
    testing::Session vr(drawing());
    vr.step(3);
    int calls = 0;
    for (;; ++calls) {
        vulkan().run_out_of_memory_after(calls);
        const Node root = vr.scene.add(card).root;
        vr.app.set_render_scale(calls % 2 == 0 ? 0.06 : 0.05);
        vr.step();
        if (vulkan().disarm()) break;
        ASSERT_TRUE(vr.step().has(EventType::runtime_lost)) << calls;
        ASSERT_EQ(vulkan().objects, 0) << calls;
        ASSERT_TRUE(vr.step().has(EventType::resumed)) << calls;
        ASSERT_TRUE(shows_card(vr.picture())) << calls;
        vr.scene.remove(root);
        vr.step(100);
    }
    EXPECT_GT(calls, 15);
    EXPECT_TRUE(messages.has("starting the GPU again, because the GPU ran out of memory"));
}

TEST_F(GpuFaults, NoMemoryAtTheStartIsAnError) {
    vulkan().capacity = 0;
    EXPECT_TRUE(fails_with(ErrorCode::gpu_out_of_memory, "ran out of memory",
                           [&] { const testing::Session vr(drawing()); }));
}

TEST_F(GpuFaults, AFrameThatNeverFitsIsAnErrorAfterWhichASmallerOneIsDrawn) {
    testing::Session vr(drawing());
    vr.scene.add(card);
    vr.step(3);
    vulkan().capacity = vulkan().bytes + (32 << 20);
    vr.app.set_render_scale(2);
    EXPECT_TRUE(
        fails_with(ErrorCode::gpu_out_of_memory, "try a lower render scale", [&] { vr.step(10); }));
    vr.app.set_render_scale(0.05);
    EXPECT_TRUE(vr.step(3).should_render);
    EXPECT_TRUE(shows_card(vr.picture()));
}

TEST_F(GpuFaults, ADeviceMayBeLostAgainWhileItIsBeingReplaced) {
    for (int submissions = 0; submissions < 4; ++submissions) {
        testing::Session vr(drawing());
        vr.scene.add(card);
        vr.step();
        vulkan().lose_device_after(0);
        vr.step();
        vulkan().lose_device_after(submissions);
        vr.step(10);
        EXPECT_FALSE(vulkan().disarm());
        EXPECT_TRUE(shows_card(vr.picture())) << submissions;
    }
}

TEST_F(GpuFaults, ASnapshotReportsTheLossAndTheNextOneWorks) {
    testing::Session vr;
    vr.scene.add(card);
    vulkan().lose_device_after(1);
    EXPECT_TRUE(fails_with(ErrorCode::gpu_lost, "stopped responding", [&] { vr.picture(); }));
    EXPECT_TRUE(shows_card(vr.picture()));
}

class LostDevice : public GpuFaults, public ::testing::WithParamInterface<RuntimeChoice> {};

TEST_P(LostDevice, IsAnEventAndTheSceneIsDrawnAgain) {
    const ScratchFolder folder;
    setenv("XR_RUNTIME_JSON", openxr_manifest().c_str(), 1);
    for (const std::string& entry : openvr_environment(folder)) {
        const std::size_t equals = entry.find('=');
        setenv(entry.substr(0, equals).c_str(), entry.c_str() + equals + 1, 1);
    }
    AppOptions options = drawing().app;
    options.runtime = GetParam();
    options.mirror.reset();
    options.screenshot = folder.file("last.png");
    App app(options);
    Scene scene;
    Rig rig(scene);
    const auto run_until = [&](EventType event) {
        for (int turn = 0; turn < 1000; ++turn) {
            const Frame& frame = *app.next_frame();
            rig.update(frame);
            app.render(scene, rig);
            if (frame.has(event)) return true;
        }
        return false;
    };
    ASSERT_TRUE(run_until(EventType::focus_gained));
    vulkan().lose_device_after(2);
    ASSERT_TRUE(run_until(EventType::runtime_lost));
    EXPECT_EQ(vulkan().objects, 0);
    scene.add(card);
    ASSERT_TRUE(run_until(EventType::focus_gained));
    app.finish();
    EXPECT_TRUE(shows_card(load_image(options.screenshot)));
    EXPECT_TRUE(messages.has("because the GPU stopped responding")) << messages.text();
}

constexpr RuntimeChoice every_runtime[] = {
    RuntimeChoice::simulator,
    RuntimeChoice::openxr,
#ifdef VERGENCE_HAS_OPENVR
    RuntimeChoice::openvr,
#endif
};

INSTANTIATE_TEST_SUITE_P(On, LostDevice, ::testing::ValuesIn(every_runtime));

}  // namespace
}  // namespace vergence::test

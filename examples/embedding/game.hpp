// A world of cubes and its VR loop, for any renderer. Two cubes follow the hands; a trigger lights
// one up, and B or Y leaves.
#pragma once

#include <cstdio>

#include <vergence/core/error.hpp>
#include <vergence/math/camera.hpp>
#include <vergence/stereo/instancing.hpp>
#include <vergence/xr/openvr.hpp>
#include <vergence/xr/openxr.hpp>

namespace game {

using namespace vergence;

inline constexpr std::uint32_t cube_vertices = 36;

struct Cube {
    Point<World> center;
    float half_size;
    Vec4 color;

    Sphere<World> bounds() const { return {center, half_size * 1.74F}; }
};

/// As in cubes.vert.
struct Uniforms {
    std::array<Projection<World, Clip>, 2> world_to_clip;
    std::array<Cube, 64> cubes;
};

class Game {
public:
    Game() {
        for (int i = 0; i < 24; ++i) {
            const Angle round = degrees(15 * i);
            cubes_.push_back({{4 * sin(round), 4 * cos(round), 0.3F + 0.7F * (i % 4)},
                              0.3F,
                              {0.5F, 0.4F, 0.2F * (i % 3), 1}});
        }
        culler_.set_group(0, {.levels = {{.triangles = 12}}});
        for (std::uint32_t i = 0; i < cubes_.size(); ++i) culler_.insert(i, 0, cubes_[i].bounds());
    }

    template <class Renderer>
    void turn(Runtime& runtime, const Frame& frame, Renderer& renderer) {
        if (frame.input(actions::secondary).pressed) runtime.request_quit();
        if (!frame.should_render) return;
        if (frame.views.size() != 2) throw Error(ErrorCode::unsupported, "it needs two views");
        const ViewTargets* targets =
            runtime.acquire_targets(TargetLayout::side_by_side, runtime.recommended_view_size());
        if (targets == nullptr) return;

        Tracked<Head> head;
        PerHand<HandState> hands;
        runtime.locate_late(head, hands);
        for (const Hand hand : both_hands) {
            const auto index = static_cast<std::uint32_t>(hand);
            cubes_[index].center = hands[hand].grip.position * stage_to_world_;
            cubes_[index].color.x = frame.input(actions::trigger, hand).value;
            culler_.move(index, cubes_[index].bounds());
        }

        const Viewpoint viewpoint{to_affine(head * stage_to_world_), frame.views};
        culler_.start_frame(viewpoint.head_to_world.position, 0);
        culler_.cull(view_volumes(viewpoint), visible_);
        renderer.draw(*targets, uniforms(viewpoint, Renderer::clip), visible_.batches);
        runtime.submit({.head = head, .views = frame.views});
    }

private:
    Uniforms uniforms(const Viewpoint& viewpoint, ClipConvention clip) const {
        Uniforms result{};
        for (std::size_t i = 0; i < 2; ++i) {
            const View& view = viewpoint.views[i];
            result.world_to_clip[i] = inverse(view.eye_to_head * viewpoint.head_to_world) *
                                      *perspective<Eye>(view.tangents, viewpoint.near_distance,
                                                        viewpoint.far_distance, clip);
        }
        for (std::size_t i = 0; i < visible_.objects.size(); ++i)
            result.cubes[i] = cubes_[visible_.objects[i]];
        return result;
    }

    Pose<Stage, World> stage_to_world_;  // Change this to move the user.
    std::vector<Cube> cubes_{
        {{}, 0.05F, {0, 1, 0, 1}}, {{}, 0.05F, {0, 0, 1, 1}}, {{0, 2, 1.6F}, 0.2F, {1, 0, 0, 1}}};
    Culler culler_;
    BatchList visible_;
};

/// On OpenXR, or on OpenVR if the argument is "openvr". Returns the exit status.
template <class Renderer>
int play(int count, char** arguments) try {
    const auto open =
        count > 1 && arguments[1] == std::string("openvr") ? open_openvr : open_openxr;
    Renderer renderer;
    const auto runtime = open({.name = "Cubes", .depth = Renderer::submits_depth}, renderer);
    for (Game game;;) {
        const Frame& frame = runtime->wait_frame();
        if (frame.has(EventType::quit)) return 0;
        game.turn(*runtime, frame, renderer);
    }
} catch (const Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

}  // namespace game

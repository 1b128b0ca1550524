#include <cstring>

#include <vergence/math/math.hpp>

#include "contest.hpp"

namespace vergence::bench {
namespace {
namespace vergence_tasks {

template <Task>
struct Do {};

struct GlCamera : Space<axes::opengl> {};

using ModelToWorld = Projection<Model, World>;

void run(Do<Task::slerp> /*task*/, const Work& work) {
    each<Quat, Quat, float, Quat>(
        work, [](auto& a, auto& b, auto& t, auto& out) { out = slerp(a, b, t); });
}

void run(Do<Task::inverse> /*task*/, const Work& work) {
    each<ModelToWorld, Projection<World, Model>>(work,
                                                 [](auto& m, auto& out) { out = inverse(m); });
}

void run(Do<Task::pose_product> /*task*/, const Work& work) {
    each<Point<Stage>, Quat, Point<World>, Quat, Point<World>, Quat>(
        work, [](auto& p1, auto& q1, auto& p2, auto& q2, auto& position, auto& rotation) {
            auto head_to_world = Pose<Head, Stage>{p1, q1} * Pose<Stage, World>{p2, q2};
            position = head_to_world.position;
            rotation = head_to_world.rotation;
        });
}

void run(Do<Task::compose> /*task*/, const Work& work) {
    each<Point<World>, Quat, Vec3, Affine<Model, World>>(
        work, [](auto& position, auto& rotation, auto& scale, auto& out) {
            out = to_affine(Placement<Model, World>{position, rotation, scale});
        });
}

void run(Do<Task::quaternion_product> /*task*/, const Work& work) {
    each<Quat, Quat, Quat>(work, [](auto& a, auto& b, auto& out) { out = a * b; });
}

void run(Do<Task::points> /*task*/, const Work& work) {
    Mat4 matrix;
    std::memcpy(static_cast<void*>(&matrix), work.matrix, sizeof matrix);
    const auto m = from_matrix<Affine<Model, World>>(matrix);
    each<Point<Model>, Point<World>>(work, [&](auto& point, auto& out) { out = point * m; });
}

void run(Do<Task::matrix_product> /*task*/, const Work& work) {
    each<ModelToWorld, Projection<World, Clip>, Projection<Model, Clip>>(
        work, [](auto& first, auto& second, auto& out) { out = first * second; });
}

void run(Do<Task::project> /*task*/, const Work& work) {
    each<Projection<World, Clip>, Point<World>, Homogeneous<Clip>>(
        work, [](auto& m, auto& point, auto& out) { out = point * m; });
}

void run(Do<Task::rotate> /*task*/, const Work& work) {
    each<Quat, Direction<Head>, Direction<Stage>>(
        work, [](auto& q, auto& v, auto& out) { out = v * rotation<Head, Stage>(q); });
}

void run(Do<Task::normalize> /*task*/, const Work& work) {
    each<Direction<World>, Direction<World>>(work, [](auto& v, auto& out) { out = normalize(v); });
}

void run(Do<Task::quaternion_to_matrix> /*task*/, const Work& work) {
    each<Quat, Mat3>(work, [](auto& q, auto& out) { out = to_matrix(q); });
}

void run(Do<Task::matrix_to_quaternion> /*task*/, const Work& work) {
    each<Mat3, Quat>(work, [](auto& m, auto& out) { out = to_quaternion(m); });
}

void run(Do<Task::look_at> /*task*/, const Work& work) {
    each<Point<World>, Point<World>, Direction<World>, Projection<World, GlCamera>>(
        work, [](auto& eye, auto& target, auto& up, auto& out) {
            if (auto view = look_at<GlCamera>(eye, target, up)) out = to_projection(*view);
        });
}

void run(Do<Task::perspective> /*task*/, const Work& work) {
    each<Vec4, Projection<GlCamera, Clip>>(work, [](auto& lens, auto& out) {
        auto edges = Tangents::from_vertical(radians(lens[0]), lens[1]);
        if (auto made = perspective<GlCamera>(edges, lens[2], lens[3], opengl_clip)) out = *made;
    });
}

}  // namespace vergence_tasks
}  // namespace

Entries BUILD::with_vergence() {
    return entries_of<vergence_tasks::Do>();
}

}  // namespace vergence::bench

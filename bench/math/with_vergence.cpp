#include <cstring>

#include <vergence/math/math.hpp>

#include "contest.hpp"

namespace vergence::bench {
namespace {
namespace vergence_tasks {

struct GlCamera : Space<axes::opengl> {};

using ModelToWorld = Projection<Model, World>;

void slerp(const Work& work) {
    each<Quat, Quat, float, Quat>(
        work, [](auto& a, auto& b, auto& t, auto& out) { out = vergence::slerp(a, b, t); });
}

void inverse(const Work& work) {
    each<ModelToWorld, Projection<World, Model>>(
        work, [](auto& m, auto& out) { out = vergence::inverse(m); });
}

void pose_product(const Work& work) {
    each<Point<Stage>, Quat, Point<World>, Quat, Point<World>, Quat>(
        work, [](auto& p1, auto& q1, auto& p2, auto& q2, auto& position, auto& rotation) {
            auto head_to_world = Pose<Head, Stage>{p1, q1} * Pose<Stage, World>{p2, q2};
            position = head_to_world.position;
            rotation = head_to_world.rotation;
        });
}

void compose(const Work& work) {
    each<Point<World>, Quat, Vec3, Affine<Model, World>>(
        work, [](auto& position, auto& rotation, auto& scale, auto& out) {
            out = to_affine(Placement<Model, World>{position, rotation, scale});
        });
}

void quaternion_product(const Work& work) {
    each<Quat, Quat, Quat>(work, [](auto& a, auto& b, auto& out) { out = a * b; });
}

void points(const Work& work) {
    Mat4 matrix;
    std::memcpy(static_cast<void*>(&matrix), work.matrix, sizeof matrix);
    const auto m = from_matrix<Affine<Model, World>>(matrix);
    each<Point<Model>, Point<World>>(work, [&](auto& point, auto& out) { out = point * m; });
}

void matrix_product(const Work& work) {
    each<ModelToWorld, Projection<World, Clip>, Projection<Model, Clip>>(
        work, [](auto& first, auto& second, auto& out) { out = first * second; });
}

void project(const Work& work) {
    each<Projection<World, Clip>, Point<World>, Homogeneous<Clip>>(
        work, [](auto& m, auto& point, auto& out) { out = point * m; });
}

void rotate(const Work& work) {
    each<Quat, Direction<Head>, Direction<Stage>>(
        work, [](auto& q, auto& v, auto& out) { out = v * rotation<Head, Stage>(q); });
}

void normalize(const Work& work) {
    each<Direction<World>, Direction<World>>(
        work, [](auto& v, auto& out) { out = vergence::normalize(v); });
}

void quaternion_to_matrix(const Work& work) {
    each<Quat, Mat3>(work, [](auto& q, auto& out) { out = to_matrix(q); });
}

void matrix_to_quaternion(const Work& work) {
    each<Mat3, Quat>(work, [](auto& m, auto& out) { out = to_quaternion(m); });
}

void look_at(const Work& work) {
    each<Point<World>, Point<World>, Direction<World>, Projection<World, GlCamera>>(
        work, [](auto& eye, auto& target, auto& up, auto& out) {
            if (auto view = vergence::look_at<GlCamera>(eye, target, up))
                out = to_projection(*view);
        });
}

void perspective(const Work& work) {
    each<Vec4, Projection<GlCamera, Clip>>(work, [](auto& lens, auto& out) {
        auto edges = Tangents::from_vertical(radians(lens[0]), lens[1]);
        if (auto made = vergence::perspective<GlCamera>(edges, lens[2], lens[3], opengl_clip))
            out = *made;
    });
}

}  // namespace vergence_tasks
}  // namespace

Entries BUILD::with_vergence() {
    namespace tasks = vergence_tasks;
    return {{Task::slerp, tasks::slerp},
            {Task::inverse, tasks::inverse},
            {Task::pose_product, tasks::pose_product},
            {Task::compose, tasks::compose},
            {Task::quaternion_product, tasks::quaternion_product},
            {Task::points, tasks::points},
            {Task::matrix_product, tasks::matrix_product},
            {Task::project, tasks::project},
            {Task::rotate, tasks::rotate},
            {Task::normalize, tasks::normalize},
            {Task::quaternion_to_matrix, tasks::quaternion_to_matrix},
            {Task::matrix_to_quaternion, tasks::matrix_to_quaternion},
            {Task::look_at, tasks::look_at},
            {Task::perspective, tasks::perspective}};
}

}  // namespace vergence::bench

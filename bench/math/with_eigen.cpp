#include <cstdint>

#include <Eigen/Geometry>

#include "contest.hpp"

namespace vergence::bench {
namespace {
namespace eigen_tasks {

template <Task>
struct Do {};

using Eigen::Matrix4f;
using Eigen::Quaternionf;
using Eigen::Vector3f;
using Eigen::Vector4f;

/// One plane on each row, so that a product tests all twelve in whole registers.
using Planes = Eigen::Matrix<float, 12, 4>;
using Distances = Eigen::Matrix<float, 12, 1>;

Planes planes_of(const Work& work) {
    return Eigen::Map<const Eigen::Matrix<float, 4, 12>>(&work.planes[0][0][0]).transpose();
}

template <class Weights>
auto mix(const Planes& planes, const Weights& v) {
    return planes.col(0) * v.x() + planes.col(1) * v.y() + planes.col(2) * v.z();
}

std::uint8_t mask(const Distances& inside, float least) {
    return (inside.head<6>().minCoeff() >= least) | (inside.tail<6>().minCoeff() >= least) << 1;
}

void run(Do<Task::slerp> /*task*/, const Work& work) {
    each<Quaternionf, Quaternionf, float, Quaternionf>(
        work, [](auto& a, auto& b, auto& t, auto& out) { out = a.slerp(t, b); });
}

void run(Do<Task::cull_spheres> /*task*/, const Work& work) {
    const Planes planes = planes_of(work);
    each<Vector4f, std::uint8_t>(work, [&](auto& sphere, auto& out) {
        out = mask(mix(planes, sphere) + planes.col(3), -sphere.w());
    });
}

void run(Do<Task::cull_boxes> /*task*/, const Work& work) {
    const Planes planes = planes_of(work), magnitudes = planes.cwiseAbs();
    each<Vector3f[2], std::uint8_t>(work, [&](auto& box, auto& out) {
        const Vector3f center = (box[0] + box[1]) / 2, half = box[1] - center;
        out = mask(mix(planes, center) + planes.col(3) + mix(magnitudes, half), 0);
    });
}

void run(Do<Task::inverse> /*task*/, const Work& work) {
    each<Matrix4f, Matrix4f>(work, [](auto& m, auto& out) { out = m.inverse(); });
}

void run(Do<Task::pose_product> /*task*/, const Work& work) {
    each<Vector3f, Quaternionf, Vector3f, Quaternionf, Vector3f, Quaternionf>(
        work, [](auto& p1, auto& q1, auto& p2, auto& q2, auto& position, auto& rotation) {
            position = q2 * p1 + p2;
            rotation = q2 * q1;
        });
}

void run(Do<Task::compose> /*task*/, const Work& work) {
    each<Vector3f, Quaternionf, Vector3f, Eigen::AffineCompact3f>(
        work, [](auto& position, auto& rotation, auto& scale, auto& out) {
            out.linear() = rotation.toRotationMatrix() * scale.asDiagonal();
            out.translation() = position;
        });
}

void run(Do<Task::quaternion_product> /*task*/, const Work& work) {
    each<Quaternionf, Quaternionf, Quaternionf>(work,
                                                [](auto& a, auto& b, auto& out) { out = a * b; });
}

void run(Do<Task::points> /*task*/, const Work& work) {
    const Eigen::Affine3f m{Matrix4f(work.matrix)};
    each<Vector3f, Vector3f>(work, [&](auto& point, auto& out) { out = m * point; });
}

void run(Do<Task::matrix_product> /*task*/, const Work& work) {
    each<Matrix4f, Matrix4f, Matrix4f>(
        work, [](auto& first, auto& second, auto& out) { out.noalias() = second * first; });
}

}  // namespace eigen_tasks
}  // namespace

Entries BUILD::with_eigen() {
    return entries_of<eigen_tasks::Do>();
}

}  // namespace vergence::bench

#include <cstdint>

#include <Eigen/Geometry>

#include "contest.hpp"

namespace vergence::bench {
namespace {
namespace eigen_tasks {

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

void slerp(const Work& work) {
    each<Quaternionf, Quaternionf, float, Quaternionf>(
        work, [](auto& a, auto& b, auto& t, auto& out) { out = a.slerp(t, b); });
}

void cull_spheres(const Work& work) {
    const Planes planes = planes_of(work);
    each<Vector4f, std::uint8_t>(work, [&](auto& sphere, auto& out) {
        out = mask(mix(planes, sphere) + planes.col(3), -sphere.w());
    });
}

void cull_boxes(const Work& work) {
    const Planes planes = planes_of(work), magnitudes = planes.cwiseAbs();
    each<Vector3f[2], std::uint8_t>(work, [&](auto& box, auto& out) {
        const Vector3f center = (box[0] + box[1]) / 2, half = box[1] - center;
        out = mask(mix(planes, center) + planes.col(3) + mix(magnitudes, half), 0);
    });
}

void inverse(const Work& work) {
    each<Matrix4f, Matrix4f>(work, [](auto& m, auto& out) { out = m.inverse(); });
}

void pose_product(const Work& work) {
    each<Vector3f, Quaternionf, Vector3f, Quaternionf, Vector3f, Quaternionf>(
        work, [](auto& p1, auto& q1, auto& p2, auto& q2, auto& position, auto& rotation) {
            position = q2 * p1 + p2;
            rotation = q2 * q1;
        });
}

void compose(const Work& work) {
    each<Vector3f, Quaternionf, Vector3f, Eigen::AffineCompact3f>(
        work, [](auto& position, auto& rotation, auto& scale, auto& out) {
            out.linear() = rotation.toRotationMatrix() * scale.asDiagonal();
            out.translation() = position;
        });
}

void quaternion_product(const Work& work) {
    each<Quaternionf, Quaternionf, Quaternionf>(work,
                                                [](auto& a, auto& b, auto& out) { out = a * b; });
}

void points(const Work& work) {
    const Eigen::Affine3f m{Matrix4f(work.matrix)};
    each<Vector3f, Vector3f>(work, [&](auto& point, auto& out) { out = m * point; });
}

void matrix_product(const Work& work) {
    each<Matrix4f, Matrix4f, Matrix4f>(
        work, [](auto& first, auto& second, auto& out) { out.noalias() = second * first; });
}

}  // namespace eigen_tasks
}  // namespace

Entries BUILD::with_eigen() {
    namespace tasks = eigen_tasks;
    return {{Task::slerp, tasks::slerp},
            {Task::cull_spheres, tasks::cull_spheres},
            {Task::cull_boxes, tasks::cull_boxes},
            {Task::inverse, tasks::inverse},
            {Task::pose_product, tasks::pose_product},
            {Task::compose, tasks::compose},
            {Task::quaternion_product, tasks::quaternion_product},
            {Task::points, tasks::points},
            {Task::matrix_product, tasks::matrix_product}};
}

}  // namespace vergence::bench

#include <cstdint>
#include <cstring>

#include <glm/glm.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "contest.hpp"

namespace vergence::bench {
namespace {
namespace glm_tasks {

template <Task>
struct Do {};

using glm::mat3;
using glm::mat4;
using glm::quat;
using glm::vec3;
using glm::vec4;

struct Planes {
    explicit Planes(const Work& work) {
        std::memcpy(static_cast<void*>(eyes), work.planes, sizeof eyes);
    }

    /// No branches, so that the compiler can vectorise the caller's loop.
    template <class Test>
    std::uint8_t mask(Test is_inside) const {
        int left = 1, right = 1;
#pragma GCC unroll 6
        for (int i = 0; i < 6; ++i) {
            left &= static_cast<int>(is_inside(vec3(eyes[0][i]), eyes[0][i].w));
            right &= static_cast<int>(is_inside(vec3(eyes[1][i]), eyes[1][i].w));
        }
        return left | right << 1;
    }

    vec4 eyes[2][6];
};

void run(Do<Task::slerp> /*task*/, const Work& work) {
    each<quat, quat, float, quat>(
        work, [](auto& a, auto& b, auto& t, auto& out) { out = glm::slerp(a, b, t); });
}

void run(Do<Task::cull_spheres> /*task*/, const Work& work) {
    const Planes planes(work);
    each<vec4, std::uint8_t>(work, [&](auto& sphere, auto& out) {
        out = planes.mask([&](vec3 normal, float offset) {
            return glm::dot(normal, vec3(sphere)) + offset >= -sphere.w;
        });
    });
}

void run(Do<Task::cull_boxes> /*task*/, const Work& work) {
    const Planes planes(work);
    each<vec3[2], std::uint8_t>(work, [&](auto& box, auto& out) {
        const vec3 center = (box[0] + box[1]) * 0.5F, half = box[1] - center;
        out = planes.mask([&](vec3 normal, float offset) {
            return glm::dot(normal, center) + offset >= -glm::dot(glm::abs(normal), half);
        });
    });
}

void run(Do<Task::inverse> /*task*/, const Work& work) {
    each<mat4, mat4>(work, [](auto& m, auto& out) { out = glm::inverse(m); });
}

void run(Do<Task::pose_product> /*task*/, const Work& work) {
    each<vec3, quat, vec3, quat, vec3, quat>(
        work, [](auto& p1, auto& q1, auto& p2, auto& q2, auto& position, auto& rotation) {
            position = q2 * p1 + p2;
            rotation = q2 * q1;
        });
}

void run(Do<Task::compose> /*task*/, const Work& work) {
    each<vec3, quat, vec3, glm::mat4x3>(
        work, [](auto& position, auto& rotation, auto& scale, auto& out) {
            const mat3 m = glm::mat3_cast(rotation);
            out = {m[0] * scale.x, m[1] * scale.y, m[2] * scale.z, position};
        });
}

void run(Do<Task::quaternion_product> /*task*/, const Work& work) {
    each<quat, quat, quat>(work, [](auto& a, auto& b, auto& out) { out = a * b; });
}

void run(Do<Task::points> /*task*/, const Work& work) {
    const glm::mat4x3 m(glm::make_mat4(work.matrix));
    each<vec3, vec3>(work, [&](auto& point, auto& out) { out = m * vec4(point, 1); });
}

void run(Do<Task::matrix_product> /*task*/, const Work& work) {
    each<mat4, mat4, mat4>(work,
                           [](auto& first, auto& second, auto& out) { out = second * first; });
}

void run(Do<Task::project> /*task*/, const Work& work) {
    each<mat4, vec3, vec4>(work, [](auto& m, auto& point, auto& out) { out = m * vec4(point, 1); });
}

void run(Do<Task::rotate> /*task*/, const Work& work) {
    each<quat, vec3, vec3>(work, [](auto& q, auto& v, auto& out) { out = q * v; });
}

void run(Do<Task::normalize> /*task*/, const Work& work) {
    each<vec3, vec3>(work, [](auto& v, auto& out) { out = glm::normalize(v); });
}

void run(Do<Task::quaternion_to_matrix> /*task*/, const Work& work) {
    each<quat, mat3>(work, [](auto& q, auto& out) { out = glm::mat3_cast(q); });
}

void run(Do<Task::matrix_to_quaternion> /*task*/, const Work& work) {
    each<mat3, quat>(work, [](auto& m, auto& out) { out = glm::quat_cast(m); });
}

void run(Do<Task::look_at> /*task*/, const Work& work) {
    each<vec3, vec3, vec3, mat4>(work, [](auto& eye, auto& target, auto& up, auto& out) {
        out = glm::lookAt(eye, target, up);
    });
}

void run(Do<Task::perspective> /*task*/, const Work& work) {
    each<vec4, mat4>(work, [](auto& lens, auto& out) {
        out = glm::perspective(lens[0], lens[1], lens[2], lens[3]);
    });
}

}  // namespace glm_tasks
}  // namespace

Entries BUILD::with_glm() {
    return entries_of<glm_tasks::Do>();
}

}  // namespace vergence::bench

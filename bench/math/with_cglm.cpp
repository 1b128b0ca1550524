#include <cstdint>
#include <cstring>

#include <cglm/cglm.h>

#include "contest.hpp"

namespace vergence::bench {
namespace {
namespace cglm_tasks {

template <Task>
struct Do {};

/// cglm takes nothing as const.
struct Constants {
    explicit Constants(const Work& work) {
        std::memcpy(matrix, work.matrix, sizeof matrix);
        std::memcpy(eyes, work.planes, sizeof eyes);
    }

    int sees(int eye, vec4 sphere) {
        int inside = 1;
#pragma GCC unroll 6
        for (auto& plane : eyes[eye])
            inside &= static_cast<int>(glm_vec3_dot(plane, sphere) + plane[3] >= -sphere[3]);
        return inside;
    }

    mat4 matrix;
    vec4 eyes[2][6];
};

void run(Do<Task::slerp> /*task*/, const Work& work) {
    each<versor, versor, float, versor>(
        work, [](auto& a, auto& b, auto& t, auto& out) { glm_quat_slerp(a, b, t, out); });
}

void run(Do<Task::cull_spheres> /*task*/, const Work& work) {
    Constants constants(work);
    each<vec4, std::uint8_t>(work, [&](auto& sphere, auto& out) {
        out = constants.sees(0, sphere) | constants.sees(1, sphere) << 1;
    });
}

void run(Do<Task::cull_boxes> /*task*/, const Work& work) {
    Constants constants(work);
    each<vec3[2], std::uint8_t>(work, [&](auto& box, auto& out) {
        out = glm_aabb_frustum(box, constants.eyes[0]) | glm_aabb_frustum(box, constants.eyes[1])
                                                             << 1;
    });
}

void run(Do<Task::inverse> /*task*/, const Work& work) {
    each<mat4, mat4>(work, [](auto& m, auto& out) { glm_mat4_inv(m, out); });
}

void run(Do<Task::pose_product> /*task*/, const Work& work) {
    each<vec3, versor, vec3, versor, vec3, versor>(
        work, [](auto& p1, auto& q1, auto& p2, auto& q2, auto& position, auto& rotation) {
            glm_quat_rotatev(q2, p1, position);
            glm_vec3_add(position, p2, position);
            glm_quat_mul(q2, q1, rotation);
        });
}

void run(Do<Task::compose> /*task*/, const Work& work) {
    each<vec3, versor, vec3, vec3[4]>(work,
                                      [](auto& position, auto& rotation, auto& scale, auto& out) {
                                          glm_quat_mat3(rotation, out);
                                          for (int i = 0; i < 3; ++i)
                                              glm_vec3_scale(out[i], scale[i], out[i]);
                                          glm_vec3_copy(position, out[3]);
                                      });
}

void run(Do<Task::quaternion_product> /*task*/, const Work& work) {
    each<versor, versor, versor>(work,
                                 [](auto& a, auto& b, auto& out) { glm_quat_mul(a, b, out); });
}

void run(Do<Task::points> /*task*/, const Work& work) {
    Constants constants(work);
    each<vec3, vec3>(
        work, [&](auto& point, auto& out) { glm_mat4_mulv3(constants.matrix, point, 1, out); });
}

void run(Do<Task::matrix_product> /*task*/, const Work& work) {
    each<mat4, mat4, mat4>(
        work, [](auto& first, auto& second, auto& out) { glm_mat4_mul(second, first, out); });
}

void run(Do<Task::project> /*task*/, const Work& work) {
    each<mat4, vec3, vec4>(work, [](auto& m, auto& point, auto& out) {
        vec4 whole = {point[0], point[1], point[2], 1};
        glm_mat4_mulv(m, whole, out);
    });
}

void run(Do<Task::rotate> /*task*/, const Work& work) {
    each<versor, vec3, vec3>(work,
                             [](auto& q, auto& v, auto& out) { glm_quat_rotatev(q, v, out); });
}

void run(Do<Task::normalize> /*task*/, const Work& work) {
    each<vec3, vec3>(work, [](auto& v, auto& out) { glm_vec3_normalize_to(v, out); });
}

void run(Do<Task::quaternion_to_matrix> /*task*/, const Work& work) {
    each<versor, mat3>(work, [](auto& q, auto& out) { glm_quat_mat3(q, out); });
}

void run(Do<Task::matrix_to_quaternion> /*task*/, const Work& work) {
    each<mat3, versor>(work, [](auto& m, auto& out) { glm_mat3_quat(m, out); });
}

void run(Do<Task::look_at> /*task*/, const Work& work) {
    each<vec3, vec3, vec3, mat4>(work, [](auto& eye, auto& target, auto& up, auto& out) {
        glm_lookat(eye, target, up, out);
    });
}

void run(Do<Task::perspective> /*task*/, const Work& work) {
    each<vec4, mat4>(work, [](auto& lens, auto& out) {
        glm_perspective(lens[0], lens[1], lens[2], lens[3], out);
    });
}

}  // namespace cglm_tasks
}  // namespace

Entries BUILD::with_cglm() {
    return entries_of<cglm_tasks::Do>();
}

}  // namespace vergence::bench

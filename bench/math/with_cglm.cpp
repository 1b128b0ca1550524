#include <cstdint>
#include <cstring>

#include <cglm/cglm.h>

#include "contest.hpp"

namespace vergence::bench {
namespace {
namespace cglm_tasks {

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

void slerp(const Work& work) {
    each<versor, versor, float, versor>(
        work, [](auto& a, auto& b, auto& t, auto& out) { glm_quat_slerp(a, b, t, out); });
}

void cull_spheres(const Work& work) {
    Constants constants(work);
    each<vec4, std::uint8_t>(work, [&](auto& sphere, auto& out) {
        out = constants.sees(0, sphere) | constants.sees(1, sphere) << 1;
    });
}

void cull_boxes(const Work& work) {
    Constants constants(work);
    each<vec3[2], std::uint8_t>(work, [&](auto& box, auto& out) {
        out = glm_aabb_frustum(box, constants.eyes[0]) | glm_aabb_frustum(box, constants.eyes[1])
                                                             << 1;
    });
}

void inverse(const Work& work) {
    each<mat4, mat4>(work, [](auto& m, auto& out) { glm_mat4_inv(m, out); });
}

void pose_product(const Work& work) {
    each<vec3, versor, vec3, versor, vec3, versor>(
        work, [](auto& p1, auto& q1, auto& p2, auto& q2, auto& position, auto& rotation) {
            glm_quat_rotatev(q2, p1, position);
            glm_vec3_add(position, p2, position);
            glm_quat_mul(q2, q1, rotation);
        });
}

void compose(const Work& work) {
    each<vec3, versor, vec3, vec3[4]>(work,
                                      [](auto& position, auto& rotation, auto& scale, auto& out) {
                                          glm_quat_mat3(rotation, out);
                                          for (int i = 0; i < 3; ++i)
                                              glm_vec3_scale(out[i], scale[i], out[i]);
                                          glm_vec3_copy(position, out[3]);
                                      });
}

void quaternion_product(const Work& work) {
    each<versor, versor, versor>(work,
                                 [](auto& a, auto& b, auto& out) { glm_quat_mul(a, b, out); });
}

void points(const Work& work) {
    Constants constants(work);
    each<vec3, vec3>(
        work, [&](auto& point, auto& out) { glm_mat4_mulv3(constants.matrix, point, 1, out); });
}

void matrix_product(const Work& work) {
    each<mat4, mat4, mat4>(
        work, [](auto& first, auto& second, auto& out) { glm_mat4_mul(second, first, out); });
}

void project(const Work& work) {
    each<mat4, vec3, vec4>(work, [](auto& m, auto& point, auto& out) {
        vec4 whole = {point[0], point[1], point[2], 1};
        glm_mat4_mulv(m, whole, out);
    });
}

void rotate(const Work& work) {
    each<versor, vec3, vec3>(work,
                             [](auto& q, auto& v, auto& out) { glm_quat_rotatev(q, v, out); });
}

void normalize(const Work& work) {
    each<vec3, vec3>(work, [](auto& v, auto& out) { glm_vec3_normalize_to(v, out); });
}

void quaternion_to_matrix(const Work& work) {
    each<versor, mat3>(work, [](auto& q, auto& out) { glm_quat_mat3(q, out); });
}

void matrix_to_quaternion(const Work& work) {
    each<mat3, versor>(work, [](auto& m, auto& out) { glm_mat3_quat(m, out); });
}

void look_at(const Work& work) {
    each<vec3, vec3, vec3, mat4>(work, [](auto& eye, auto& target, auto& up, auto& out) {
        glm_lookat(eye, target, up, out);
    });
}

void perspective(const Work& work) {
    each<vec4, mat4>(work, [](auto& lens, auto& out) {
        glm_perspective(lens[0], lens[1], lens[2], lens[3], out);
    });
}

}  // namespace cglm_tasks
}  // namespace

Entries BUILD::with_cglm() {
    namespace tasks = cglm_tasks;
    return {{Task::slerp, tasks::slerp},
            {Task::cull_spheres, tasks::cull_spheres},
            {Task::cull_boxes, tasks::cull_boxes},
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

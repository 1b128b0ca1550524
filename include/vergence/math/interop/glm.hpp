// Opt-in: GLM's values to and from ours. GLM has no axes of its own, so the numbers stay in the
// spaces that our types name. Matrices keep their meaning: GLM's are for column vectors.
//
//     glm::mat4 clip_from_world = to_glm(world_to_clip);
//     auto position = from_glm<Point<World>>(glm_position);
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <vergence/math/layouts.hpp>

namespace vergence {

template <class T, int N, Storage S>
glm::vec<N, T> to_glm(const Vector<T, N, S>& v) noexcept {
    glm::vec<N, T> result{};
    for (int i = 0; i < N; ++i) result[i] = v[i];
    return result;
}

template <Kind K, class In, class T>
glm::vec<3, T> to_glm(const Spatial<K, In, T>& v) noexcept {
    return to_glm(v.xyz());
}

template <class T, Storage S>
glm::qua<T> to_glm(const Quaternion<T, S>& q) noexcept {
    // By name, since macros change the order of the constructor's arguments.
    glm::qua<T> result{};
    result.x = q.x;
    result.y = q.y;
    result.z = q.z;
    result.w = q.w;
    return result;
}

template <class T, int R, int C, Side V, Order O, Storage S>
auto to_glm(const Matrix<T, R, C, V, O, S>& m) noexcept {
    constexpr int inputs = V == Side::row ? R : C, outputs = R + C - inputs;
    const auto images = matrix_cast<Matrix<T, inputs, outputs>>(m);
    glm::mat<inputs, outputs, T> result{};
    for (int i = 0; i < inputs; ++i) result[i] = to_glm(images.row(i));
    return result;
}

template <AnyTransform X>
auto to_glm(const X& transform) noexcept {
    return to_glm(to_projection(transform).rows);
}

/// To a `Vector`, `Point`, `Direction`, `Normal` or `AngularVelocity`.
template <class Result, glm::length_t N, class T, glm::qualifier Q>
Result from_glm(const glm::vec<N, T, Q>& v) noexcept {
    return Result(detail::generate<T, N, Storage::packed>([&](int i) { return v[i]; }));
}

template <class Result, class T, glm::qualifier Q>
Result from_glm(const glm::qua<T, Q>& q) noexcept {
    return {q.x, q.y, q.z, q.w};
}

/// To a `Matrix`, or from a 4x4 to an `Affine` or `Projection`.
template <class Result, glm::length_t C, glm::length_t R, class T, glm::qualifier Q>
Result from_glm(const glm::mat<C, R, T, Q>& m) noexcept {
    Matrix<T, C, R> images;
    for (int i = 0; i < C; ++i) images.set_row(i, from_glm<Vector<T, R>>(m[i]));
    return detail::matrix_as<Result>(images);
}

}  // namespace vergence

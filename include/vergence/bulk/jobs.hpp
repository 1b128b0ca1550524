// The operations of the maths library over whole arrays, on the calling thread.
//
// All the arrays of a call must be equally long, or it throws `bad_argument`. The result may be one
// of the inputs, but must not overlap one otherwise.
#pragma once

#include <array>
#include <bit>
#include <initializer_list>

#include <vergence/bulk/table.hpp>
#include <vergence/math/products.hpp>

namespace vergence::bulk {
namespace detail {

enum class Job : unsigned char {
    transform_points,
    multiply_quaternions,
    multiply_poses,
    multiply_matrices,
    invert_matrices,
    compose_placements,
    slerp_quaternions,
};

void run(Job job, std::initializer_list<Input> inputs, Output output, const float* constants = {});

template <class Value, class... Arrays>
inline constexpr bool hold = std::conjunction_v<std::is_same<ValueOf<Arrays>, Value>...>;

template <class Value>
inline constexpr bool is_pose = false;
template <class From, class To>
inline constexpr bool is_pose<Pose<From, To>> = true;

}  // namespace detail

/// `points[i] * by`, where `by` is a `Pose`, `Placement` or `Affine`.
template <class Points, AnyTransform X, class Result>
void transform(const Points& points, const X& by, Result&& result) {
    static_assert(detail::hold<Point<typename X::From>, Points>,
                  "these are not points in the space that this transform starts from");
    static_assert(detail::hold<Point<typename X::To>, Result>,
                  "the result must hold points in the space that this transform leads to");
    const auto floats = std::bit_cast<std::array<float, 12>>(to_affine(by));
    detail::run(detail::Job::transform_points, {detail::input(points)}, detail::output(result),
                floats.data());
}

/// `a[i] * b[i]`, for `Quat`, `Pose` or `Mat4`.
template <class A, class B, class Result>
void multiply(const A& a, const B& b, Result&& result) {
    using detail::Job;
    constexpr bool poses = detail::is_pose<ValueOf<A>> && detail::is_pose<ValueOf<B>>;
    constexpr bool quaternions = detail::hold<Quat, A, B>;
    static_assert(poses || quaternions || detail::hold<Mat4, A, B>,
                  "both arrays must hold Quat, both Pose or both Mat4");
    static_assert(detail::hold<decltype(a[0] * b[0]), Result>,
                  "the result must hold what a[i] * b[i] gives");
    constexpr Job job = poses         ? Job::multiply_poses
                        : quaternions ? Job::multiply_quaternions
                                      : Job::multiply_matrices;
    detail::run(job, {detail::input(a), detail::input(b)}, detail::output(result));
}

/// A singular matrix, for which `try_inverse` gives nothing, gives the zero matrix.
template <class Matrices, class Result>
void invert(const Matrices& matrices, Result&& result) {
    static_assert(detail::hold<Mat4, Matrices, Result>, "both arrays must hold Mat4");
    detail::run(detail::Job::invert_matrices, {detail::input(matrices)}, detail::output(result));
}

/// `to_affine(placements[i])`.
template <class Placements, class Result>
void compose(const Placements& placements, Result&& result) {
    using From = typename ValueOf<Placements>::From;
    using To = typename ValueOf<Placements>::To;
    static_assert(
        detail::hold<Placement<From, To>, Placements> && detail::hold<Affine<From, To>, Result>,
        "this takes Placement and gives Affine, between the same spaces");
    detail::run(detail::Job::compose_placements, {detail::input(placements)},
                detail::output(result));
}

/// `slerp(a[i], b[i], t[i])` to within 1e-6, for unit quaternions. `t` is held to 0..1.
template <class A, class B, class Fractions, class Result>
void slerp(const A& a, const B& b, const Fractions& t, Result&& result) {
    static_assert(detail::hold<Quat, A, B, Result> && detail::hold<float, Fractions>,
                  "t must hold float, and the other arrays Quat");
    detail::run(detail::Job::slerp_quaternions,
                {detail::input(a), detail::input(b), detail::input(t)}, detail::output(result));
}

}  // namespace vergence::bulk

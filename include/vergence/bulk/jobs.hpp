// The operations of the maths library over whole arrays, on the calling thread.
//
// All the arrays of a call must be equally long, or it throws `bad_argument`. The result may be the
// very columns of an input, but must not overlap one otherwise.
#pragma once

#include <initializer_list>
#include <span>

#include <vergence/bulk/columns.hpp>
#include <vergence/math/transform.hpp>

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

struct Input {
    template <class Value>
    Input(const ConstColumns<Value>& values) noexcept
        : columns(values.columns()), size(values.size()) {}

    std::span<const float* const> columns;
    std::size_t size;
};

struct Output {
    template <class Value>
    Output(const Columns<Value>& values) noexcept
        : columns(values.writable(), width<Value>), size(values.size()) {}

    std::span<float* const> columns;
    std::size_t size;
};

void run(Job job, std::initializer_list<Input> inputs, Output output, const float* constants = {});

}  // namespace detail

/// `points[i] * by`, where `by` is a `Pose`, `Placement` or `Affine`.
template <class In, AnyTransform X>
void transform(const ConstColumns<Point<In>>& points, const X& by,
               const Columns<Point<typename X::To>>& result) {
    static_assert(std::is_same_v<In, typename X::From>,
                  "the points are not in the space that this transform starts from");
    const auto floats = std::bit_cast<std::array<float, 12>>(to_affine(by));
    detail::run(detail::Job::transform_points, {points}, result, floats.data());
}

/// `a[i] * b[i]`, which applies `b` first.
inline void multiply(const ConstColumns<Quat>& a, const ConstColumns<Quat>& b,
                     const Columns<Quat>& result) {
    detail::run(detail::Job::multiply_quaternions, {a, b}, result);
}

/// `a_to_b[i] * b_to_c[i]`.
template <class A, class B, class C>
void multiply(const ConstColumns<Pose<A, B>>& a_to_b, const ConstColumns<Pose<B, C>>& b_to_c,
              const Columns<Pose<A, C>>& result) {
    detail::run(detail::Job::multiply_poses, {a_to_b, b_to_c}, result);
}

/// `a[i] * b[i]`, which applies `a` first.
inline void multiply(const ConstColumns<Mat4>& a, const ConstColumns<Mat4>& b,
                     const Columns<Mat4>& result) {
    detail::run(detail::Job::multiply_matrices, {a, b}, result);
}

/// A singular matrix, for which `try_inverse` gives nothing, gives the zero matrix.
inline void invert(const ConstColumns<Mat4>& matrices, const Columns<Mat4>& result) {
    detail::run(detail::Job::invert_matrices, {matrices}, result);
}

/// `to_affine(placements[i])`.
template <class From, class To>
void compose(const ConstColumns<Placement<From, To>>& placements,
             const Columns<Affine<From, To>>& result) {
    detail::run(detail::Job::compose_placements, {placements}, result);
}

/// `slerp(a[i], b[i], t[i])` to within 1e-6, for unit quaternions. `t` is held to 0..1.
inline void slerp(const ConstColumns<Quat>& a, const ConstColumns<Quat>& b,
                  const ConstColumns<float>& t, const Columns<Quat>& result) {
    detail::run(detail::Job::slerp_quaternions, {a, b, t}, result);
}

}  // namespace vergence::bulk

// Applying and chaining typed transforms. A wrong order or a missing inverse does not compile.
#pragma once

#include <vergence/math/transform.hpp>

namespace vergence {

/// A projected point, before the division by `w`.
template <class In, class T = float>
struct Homogeneous {
    T x{}, y{}, z{}, w{1};

    /// Nothing for a point at infinity.
    constexpr std::optional<Point<In, T>> divided() const noexcept {
        if (w == 0) return std::nullopt;
        const auto point = Vector<T, 3>{x, y, z} / w;
        return is_finite(point) ? std::optional(Point<In, T>(point)) : std::nullopt;
    }
};

namespace detail {

template <class X>
concept Rigid = requires(X x) { x.rotation; } && !requires(X x) { x.scale; };

template <class X>
concept Projective = requires(X x) { x.rows; };

/// `to_affine` without the copy of one that is an `Affine` already.
template <class X>
constexpr decltype(auto) as_affine(const X& transform) noexcept {
    if constexpr (requires { transform.linear; }) {
        return transform;
    } else {
        return to_affine(transform);
    }
}

template <Kind K, class In, class T, class X>
constexpr auto apply(const Spatial<K, In, T>& v, const X& transform) noexcept {
    using To = typename X::To;
    using Result = Spatial<K, To, T>;
    static_assert(std::is_same_v<In, typename X::From>,
                  "the value is not in the space that this transform starts from");
    static_assert(std::is_same_v<T, typename X::Scalar>,
                  "float and double do not mix: write cast<double>(x) or cast<float>(x)");
    if constexpr (Projective<X>) {
        static_assert(K == Kind::point || K == Kind::direction,
                      "only points and directions can be projected");
        const auto row = [&](int i) { return row_lanes(transform.rows, i); };
        const auto turned = row(0) * v.x + row(1) * v.y + row(2) * v.z;
        return from_lanes<Homogeneous<To, T>>(K == Kind::point ? turned + row(3) : turned);
    } else if constexpr (Rigid<X>) {
        const auto turned = rotate(v.xyz(), transform.rotation);
        return Result(K == Kind::point ? turned + transform.position.xyz() : turned);
    } else {
        const auto& [linear, position] = as_affine(transform);
        if constexpr (K == Kind::point) {
            return Result(v.xyz() * linear + position.xyz());
        } else if constexpr (K == Kind::direction) {
            return Result(v.xyz() * linear);
        } else if constexpr (K == Kind::normal) {
            const auto outward = normalize(v.xyz() * cofactors(linear));
            return Result(determinant(linear) < 0 ? -outward : outward);
        } else {
            // Scale leaves a rate of spin alone; the cofactors reverse it in a mirror.
            return Result(normalize(v.xyz() * cofactors(linear)) * length(v));
        }
    }
}

template <class First, class Second>
constexpr auto chain(const First& first, const Second& second) noexcept {
    using From = typename First::From;
    using To = typename Second::To;
    using T = typename First::Scalar;
    constexpr bool meet = std::is_same_v<typename First::To, typename Second::From>;
    constexpr bool reversed = std::is_same_v<From, To>;
    static_assert(meet || !reversed,
                  "this product is in the reverse order: write a_to_b * b_to_c for row vectors, "
                  "c_from_b * b_from_a for column vectors");
    static_assert(meet || reversed,
                  "the first transform does not end in the space where the second starts: an "
                  "inverse or a step is missing");
    if constexpr (!meet) {
        return first;
    } else if constexpr (Projective<First> && Projective<Second>) {
        return Projection<From, To, T, First::side>{first.rows * second.rows};
    } else if constexpr (Projective<First> || Projective<Second>) {
        return chain(to_projection(first), to_projection(second));
    } else if constexpr (Rigid<First> && Rigid<Second>) {
        return Pose<From, To, T, First::side>{apply(first.position, second),
                                              second.rotation * first.rotation};
    } else {
        const auto& a = as_affine(first);
        const auto& b = as_affine(second);
        return Affine<From, To, T, First::side>{a.linear * b.linear, apply(a.position, b)};
    }
}

}  // namespace detail

template <Kind K, class In, class T, AnyTransform X>
constexpr auto operator*(const Spatial<K, In, T>& v, const X& transform) noexcept {
    static_assert(X::side == Side::row,
                  "this transform is for column vectors: write transform * v");
    return detail::apply(v, transform);
}

template <Kind K, class In, class T, AnyTransform X>
constexpr auto operator*(const X& transform, const Spatial<K, In, T>& v) noexcept {
    static_assert(X::side == Side::column,
                  "this transform is for row vectors: write v * transform");
    return detail::apply(v, transform);
}

/// The result is the narrowest of `Pose`, `Affine` and `Projection` that holds it.
template <AnyTransform A, AnyTransform B>
constexpr auto operator*(const A& a, const B& b) noexcept {
    static_assert(A::side == B::side,
                  "one transform is for row vectors and the other for column vectors");
    if constexpr (A::side == Side::row) {
        return detail::chain(a, b);
    } else {
        return detail::chain(b, a);
    }
}

}  // namespace vergence

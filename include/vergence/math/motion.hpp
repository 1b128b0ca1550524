// Poses that move. Velocities are in the space that the pose leads to, as runtimes report them.
#pragma once

#include <vergence/math/rotations.hpp>
#include <vergence/math/transform.hpp>

namespace vergence {

/// Where `pose` is after moving and spinning steadily for `time`, which may be negative.
template <class From, class To, class T, Side V, class MovesIn, class SpinsIn>
constexpr Pose<From, To, T, V> extrapolate(const Pose<From, To, T, V>& pose,
                                           const Direction<MovesIn, T>& velocity,
                                           const AngularVelocity<SpinsIn, T>& spin,
                                           Duration time) noexcept {
    detail::require_one_space<To, SpinsIn>();
    const auto elapsed = static_cast<T>(time.seconds());
    return {pose.position + velocity * elapsed,
            normalize(from_rotation_vector(spin.xyz() * elapsed) * pose.rotation)};
}

/// The steady velocity that takes `a` to `b` in `time`. Zero if no time passes.
template <class From, class To, class T, Side V>
constexpr Direction<To, T> velocity_between(const Pose<From, To, T, V>& a,
                                            const Pose<From, To, T, V>& b, Duration time) noexcept {
    const auto elapsed = static_cast<T>(time.seconds());
    return elapsed == 0 ? Direction<To, T>{} : (b.position - a.position) / elapsed;
}

/// The slowest steady spin that takes `a` to `b` in `time`. Zero if no time passes.
template <class From, class To, class T, Side V>
AngularVelocity<To, T> angular_velocity_between(const Pose<From, To, T, V>& a,
                                                const Pose<From, To, T, V>& b,
                                                Duration time) noexcept {
    const auto elapsed = static_cast<T>(time.seconds());
    if (elapsed == 0) return {};
    return AngularVelocity<To, T>(to_rotation_vector(b.rotation * inverse(a.rotation)) / elapsed);
}

}  // namespace vergence

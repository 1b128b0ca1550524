// Opt-in: durations to and from std::chrono.
#pragma once

#include <chrono>

#include <vergence/math/units.hpp>

namespace vergence {

template <class Count, class Period>
constexpr Duration from_chrono(std::chrono::duration<Count, Period> duration) noexcept {
    return seconds(std::chrono::duration<double>(duration).count());
}

/// Rounds to the nearest tick if `Result` counts whole ones. The duration must fit in it.
template <class Result = std::chrono::nanoseconds>
constexpr Result to_chrono(Duration duration) noexcept {
    const std::chrono::duration<double> exact(duration.seconds());
    if constexpr (std::is_floating_point_v<typename Result::rep>) {
        return std::chrono::duration_cast<Result>(exact);
    } else {
        return std::chrono::round<Result>(exact);
    }
}

}  // namespace vergence

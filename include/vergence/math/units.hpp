// Angles and durations that carry their units.
#pragma once

#include <compare>

#include <vergence/math/scalar.hpp>

namespace vergence {

/// Made by `degrees`, `radians` or the literals `_deg` and `_rad`, never from a bare number.
template <class T>
class BasicAngle {
public:
    constexpr BasicAngle() noexcept = default;

    template <class Number>
        requires std::is_arithmetic_v<Number>
    constexpr BasicAngle(Number /*bare*/) noexcept {
        static_assert(detail::never<Number>,
                      "a bare number is not an angle: write degrees(x), radians(x) or 90_deg");
    }

    template <class Other>
    constexpr BasicAngle(BasicAngle<Other> other) noexcept
        : radians_(static_cast<T>(other.radians())) {}

    static constexpr BasicAngle from_radians(T value) noexcept {
        BasicAngle angle;
        angle.radians_ = value;
        return angle;
    }

    constexpr T radians() const noexcept { return radians_; }
    constexpr T degrees() const noexcept { return radians_ * (180 / pi<T>); }

    friend constexpr BasicAngle operator+(BasicAngle a, BasicAngle b) noexcept {
        return from_radians(a.radians_ + b.radians_);
    }
    friend constexpr BasicAngle operator-(BasicAngle a) noexcept { return a * T{-1}; }
    friend constexpr BasicAngle operator-(BasicAngle a, BasicAngle b) noexcept { return a + -b; }
    friend constexpr BasicAngle operator*(BasicAngle a, T factor) noexcept {
        return from_radians(a.radians_ * factor);
    }
    friend constexpr BasicAngle operator*(T factor, BasicAngle a) noexcept { return a * factor; }
    friend constexpr BasicAngle operator/(BasicAngle a, T divisor) noexcept {
        return from_radians(a.radians_ / divisor);
    }
    friend constexpr T operator/(BasicAngle a, BasicAngle b) noexcept {
        return a.radians_ / b.radians_;
    }
    constexpr BasicAngle& operator+=(BasicAngle other) noexcept { return *this = *this + other; }
    constexpr BasicAngle& operator-=(BasicAngle other) noexcept { return *this = *this - other; }
    friend constexpr auto operator<=>(BasicAngle, BasicAngle) = default;

private:
    T radians_{};
};

using Angle = BasicAngle<float>;

template <class Number>
constexpr auto radians(Number value) noexcept {
    static_assert(std::is_arithmetic_v<Number>,
                  "this is not a number: to read an angle, write angle.radians()");
    using T = std::common_type_t<Number, float>;
    return BasicAngle<T>::from_radians(static_cast<T>(value));
}

template <class Number>
constexpr auto degrees(Number value) noexcept {
    static_assert(std::is_arithmetic_v<Number>,
                  "this is not a number: to read an angle, write angle.degrees()");
    using T = std::common_type_t<Number, float>;
    return radians(static_cast<T>(static_cast<double>(value) * (pi<double> / 180)));
}

template <class T>
constexpr T sin(BasicAngle<T> angle) noexcept {
    return scalar::sin(angle.radians());
}

template <class T>
constexpr T cos(BasicAngle<T> angle) noexcept {
    return scalar::cos(angle.radians());
}

template <class T>
constexpr T tan(BasicAngle<T> angle) noexcept {
    return sin(angle) / cos(angle);
}

/// A length of time, or a time since some start. Made by `seconds` or `milliseconds`.
class Duration {
public:
    constexpr Duration() noexcept = default;

    template <class Number>
        requires std::is_arithmetic_v<Number>
    constexpr Duration(Number /*bare*/) noexcept {
        static_assert(detail::never<Number>,
                      "a bare number is not a duration: write seconds(x) or milliseconds(x)");
    }

    static constexpr Duration from_seconds(double value) noexcept {
        Duration duration;
        duration.seconds_ = value;
        return duration;
    }

    constexpr double seconds() const noexcept { return seconds_; }
    constexpr double milliseconds() const noexcept { return seconds_ * 1000; }

    friend constexpr Duration operator+(Duration a, Duration b) noexcept {
        return from_seconds(a.seconds_ + b.seconds_);
    }
    friend constexpr Duration operator-(Duration a, Duration b) noexcept {
        return from_seconds(a.seconds_ - b.seconds_);
    }
    friend constexpr Duration operator*(Duration a, double factor) noexcept {
        return from_seconds(a.seconds_ * factor);
    }
    friend constexpr Duration operator*(double factor, Duration a) noexcept { return a * factor; }
    friend constexpr Duration operator-(Duration a) noexcept { return from_seconds(-a.seconds_); }
    friend constexpr Duration operator/(Duration a, double divisor) noexcept {
        return from_seconds(a.seconds_ / divisor);
    }
    friend constexpr double operator/(Duration a, Duration b) noexcept {
        return a.seconds_ / b.seconds_;
    }
    constexpr Duration& operator+=(Duration other) noexcept { return *this = *this + other; }
    constexpr Duration& operator-=(Duration other) noexcept { return *this = *this - other; }
    friend constexpr auto operator<=>(Duration, Duration) = default;

private:
    double seconds_{};
};

constexpr Duration seconds(double value) noexcept {
    return Duration::from_seconds(value);
}

constexpr Duration milliseconds(double value) noexcept {
    return seconds(value / 1000);
}

inline namespace literals {

constexpr Angle operator""_deg(long double value) noexcept {
    return degrees(static_cast<double>(value));
}

constexpr Angle operator""_deg(unsigned long long value) noexcept {
    return degrees(static_cast<double>(value));
}

constexpr Angle operator""_rad(long double value) noexcept {
    return radians(static_cast<double>(value));
}

constexpr Angle operator""_rad(unsigned long long value) noexcept {
    return radians(static_cast<double>(value));
}

}  // namespace literals
}  // namespace vergence

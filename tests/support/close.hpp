// Comparing values of any of our types to within a tolerance.
#pragma once

#include <array>
#include <bit>

#include <gtest/gtest.h>

#include <vergence/math/math.hpp>
#include <vergence/math/stream.hpp>

namespace vergence::test {

/// For packed values made of floats. A NaN is close to nothing.
template <class Value>
::testing::AssertionResult close(const Value& got, const std::type_identity_t<Value>& expected,
                                 float tolerance = 1e-5F) {
    using Floats = std::array<float, sizeof(Value) / sizeof(float)>;  // NOLINT(*-sizeof-*)
    const auto a = std::bit_cast<Floats>(got), b = std::bit_cast<Floats>(expected);
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (!(std::abs(a[i] - b[i]) <= tolerance * scalar::max(1.0F, std::abs(b[i])))) {
            return ::testing::AssertionFailure()
                   << ::testing::PrintToString(a) << " is not " << ::testing::PrintToString(b);
        }
    }
    return ::testing::AssertionSuccess();
}

}  // namespace vergence::test

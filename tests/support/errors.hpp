#pragma once

#include <string_view>

#include <gtest/gtest.h>

#include <vergence/core/error.hpp>

namespace vergence::test {

/// `EXPECT_TRUE(fails_with(code, "words of the message", [&] { ... }))`.
template <class Action>
::testing::AssertionResult fails_with(ErrorCode code, std::string_view words, Action&& action) {
    try {
        action();
    } catch (const Error& error) {
        if (error.code() == code && std::string_view(error.what()).find(words) != words.npos) {
            return ::testing::AssertionSuccess();
        }
        return ::testing::AssertionFailure()
               << "failed with code " << static_cast<int>(error.code()) << ": " << error.what();
    }
    return ::testing::AssertionFailure() << "did not fail";
}

}  // namespace vergence::test

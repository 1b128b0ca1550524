// Seeded property tests.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

namespace vergence::test {

/// Runs a RapidCheck property on the same `cases` inputs every time, and shrinks a failure.
template <class Property>
void check_property(int cases, Property&& property) {
    rc::detail::TestParams parameters;
    parameters.seed = 20270102;
    parameters.maxSuccess = cases;
    rc::detail::TestListenerAdapter quiet;
    const auto result = rc::detail::checkTestable(std::forward<Property>(property),
                                                  rc::detail::TestMetadata{}, parameters, quiet);
    if (!result.template is<rc::detail::SuccessResult>()) {
        std::ostringstream text;
        rc::detail::printResultMessage(result, text);
        ADD_FAILURE() << text.str();
    }
}

/// Draws a number, inside a property.
inline float any_between(float low, float high) {
    constexpr int steps = 1 << 20;
    const int step = *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, steps + 1));
    return low + (high - low) * static_cast<float>(step) / steps;
}

}  // namespace vergence::test

// Counts the calls that can fail, and fails the one that the settings name.
#pragma once

#include "openvr/runtime/host.hpp"

namespace vergence::test::steam {

inline bool is_to_fail(const char* function) {
    return host().report.count_call(function, host().settings);
}

/// An error code is the one in the settings. Any other result is zero, and nothing is written.
/// `Line` gives each entry its own statics.
template <int Line, class Result, class... Arguments>
void make_fallible(Result (*&entry)(Arguments...), const char* name) {
    static const auto real = entry;
    static const char* const function = name;
    entry = [](Arguments... arguments) -> Result {
        if (!is_to_fail(function)) return real(arguments...);
        if constexpr (std::is_enum_v<Result>) return static_cast<Result>(host().settings.fail_with);
        return Result();
    };
}

#define VERGENCE_FALLIBLE(table, function) make_fallible<__LINE__>((table).function, #function)

}  // namespace vergence::test::steam

#pragma once

#include <fmt/core.h>

#include <vergence/core/error.hpp>

namespace vergence {

template <class... Arguments>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Arguments...> message,
                       Arguments&&... arguments) {
    throw Error(code, fmt::vformat(message, fmt::make_format_args(arguments...)));
}

}  // namespace vergence

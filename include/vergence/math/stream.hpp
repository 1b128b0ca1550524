// Opt-in: printing to streams, whose precision applies to each number.
#pragma once

#include <ostream>

#include <vergence/math/spelling.hpp>

namespace vergence {

template <detail::Spellable Value>
std::ostream& operator<<(std::ostream& stream, const Value& value) {
    const auto out = [&](const auto& piece) { stream << piece; };
    detail::spell(out, value);
    return stream;
}

}  // namespace vergence

// Opt-in: printing with fmt. A format such as `{:.2f}` applies to each number.
#pragma once

#include <fmt/format.h>

#include <vergence/math/spelling.hpp>

template <vergence::detail::Spellable Value>
struct fmt::formatter<Value> {
    constexpr auto parse(format_parse_context& context) {
        floats_.parse(context);
        return doubles_.parse(context);
    }

    auto format(const Value& value, format_context& context) const {
        const auto out = [&]<class Piece>(Piece piece) {
            if constexpr (std::is_pointer_v<Piece>) {
                context.advance_to(fmt::format_to(context.out(), "{}", piece));
            } else if constexpr (std::is_same_v<Piece, float>) {
                context.advance_to(floats_.format(piece, context));
            } else {
                context.advance_to(doubles_.format(static_cast<double>(piece), context));
            }
        };
        vergence::detail::spell(out, value);
        return context.out();
    }

private:
    formatter<float> floats_;
    formatter<double> doubles_;
};

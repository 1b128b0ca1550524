// Handles that notice when what they named is gone.
#pragma once

#include <cstdint>

namespace vergence {

/// Null by default. A slot's generation changes when it is emptied, so old handles go stale.
template <class Tag>
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    constexpr explicit operator bool() const noexcept { return generation != 0; }
    friend constexpr bool operator==(Handle, Handle) = default;
};

}  // namespace vergence

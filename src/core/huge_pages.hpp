#pragma once

#include <cstddef>

namespace vergence::platform {

inline constexpr std::size_t huge_page = std::size_t{2} << 20;

/// Asks for huge pages behind memory that starts on one and has not been touched. Only a hint.
void prefer_huge_pages(void* memory, std::size_t bytes);

}  // namespace vergence::platform

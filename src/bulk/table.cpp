#include <vergence/bulk/table.hpp>

#include <cstring>
#include <limits>
#include <new>

#include "bulk/blocks.hpp"
#include "core/fail.hpp"
#include "core/huge_pages.hpp"

namespace vergence::bulk {

void require_size(std::size_t size, std::size_t expected) {
    if (size != expected) {
        fail(ErrorCode::bad_argument,
             "the arrays of a bulk job must be equally long, but one has {} values and another {}",
             expected, size);
    }
}

void detail::FreeBlocks::operator()(float* memory) const noexcept {
    ::operator delete(memory, std::align_val_t{alignment});
}

detail::Blocks detail::allocate(std::size_t count, std::size_t width) {
    if (count > std::numeric_limits<std::size_t>::max() / 2 / sizeof(float) / width) {
        fail(ErrorCode::over_limit, "a table of {} values cannot be addressed", count);
    }
    using platform::huge_page;
    const std::size_t bytes =
        (count + tile_size - 1) / tile_size * tile_size * width * sizeof(float);
    const std::size_t alignment = bytes < huge_page ? cache_line : huge_page;
    void* memory = ::operator new(bytes, std::align_val_t{alignment});
    // The processor's prefetcher stops at the end of each page.
    if (bytes >= huge_page) platform::prefer_huge_pages(memory, bytes);
    std::memset(memory, 0, bytes);
    return {static_cast<float*>(memory), FreeBlocks{alignment}};
}

void detail::copy(Input from, Output to) {
    require_size(to.size, from.size);
    (to.is_table ? split : join)(from.data, to.data, from.size, from.width);
}

}  // namespace vergence::bulk

// Counts allocations by replacing `operator new`, so only one file of a program may include it.
#pragma once

#include <cstdlib>
#include <new>

namespace vergence::test {

inline thread_local std::size_t allocation_count = 0;

/// How many times `action` allocates on the calling thread.
template <class Action>
std::size_t allocations_in(Action&& action) {
    const std::size_t before = allocation_count;
    action();
    return allocation_count - before;
}

}  // namespace vergence::test

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++vergence::test::allocation_count;
    return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) return memory;
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

// A short list that never allocates.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>

namespace vergence {

template <class T, std::size_t Capacity>
class SmallList {
public:
    constexpr SmallList() = default;
    constexpr SmallList(std::initializer_list<T> items) {
        for (const T& item : items) push_back(item);
    }

    /// Throws `std::out_of_range` when the list is full.
    constexpr void push_back(const T& item) {
        items_.at(size_) = item;
        ++size_;
    }
    constexpr void clear() { *this = {}; }

    constexpr std::size_t size() const noexcept { return size_; }
    constexpr bool empty() const noexcept { return size_ == 0; }
    constexpr T& operator[](std::size_t index) { return items_[index]; }
    constexpr const T& operator[](std::size_t index) const { return items_[index]; }
    constexpr T* begin() noexcept { return items_.data(); }
    constexpr T* end() noexcept { return begin() + size_; }
    constexpr const T* begin() const noexcept { return items_.data(); }
    constexpr const T* end() const noexcept { return begin() + size_; }

    friend constexpr bool operator==(const SmallList&, const SmallList&) = default;

private:
    std::array<T, Capacity> items_{};
    std::size_t size_ = 0;
};

}  // namespace vergence

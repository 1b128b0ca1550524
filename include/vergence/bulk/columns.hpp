// Arrays of values kept as one column for each of their floats: a structure of arrays.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <type_traits>

namespace vergence::bulk {

/// How many floats a value is made of, in the order of its members: for a `Sphere`, the centre's x,
/// y and z, then the radius.
template <class Value>
inline constexpr std::size_t width = sizeof(Value) / sizeof(float);  // NOLINT(*-sizeof-*)

/// A view of `size` values whose columns lie anywhere, at any alignment.
template <class Value>
class ConstColumns {
public:
    static_assert(std::is_trivially_copyable_v<Value> && alignof(Value) == alignof(float),
                  "columns hold packed values made of floats");
    using Pointers = std::array<const float*, width<Value>>;

    ConstColumns() = default;
    ConstColumns(const Pointers& columns, std::size_t size) noexcept
        : columns_(columns), size_(size) {}

    std::size_t size() const noexcept { return size_; }
    const Pointers& columns() const noexcept { return columns_; }

    Value operator[](std::size_t index) const noexcept {
        std::array<float, width<Value>> floats{};
        for (std::size_t i = 0; i < floats.size(); ++i) floats[i] = columns_[i][index];
        return std::bit_cast<Value>(floats);
    }

    /// `count` values from `first` on, which must all exist.
    ConstColumns slice(std::size_t first, std::size_t count) const noexcept {
        Pointers moved = columns_;
        for (const float*& column : moved) column += first;
        return {moved, count};
    }

private:
    Pointers columns_{};
    std::size_t size_ = 0;
};

/// A view that can be written through.
template <class Value>
class Columns : public ConstColumns<Value> {
public:
    Columns() = default;
    Columns(const std::array<float*, width<Value>>& columns, std::size_t size) noexcept
        : ConstColumns<Value>(std::bit_cast<typename Columns::Pointers>(columns), size) {}

    /// The pointers were writable when they were given.
    float* const* writable() const noexcept {
        return const_cast<float* const*>(this->columns().data());
    }

    void set(std::size_t index, const Value& value) const noexcept {
        const auto floats = std::bit_cast<std::array<float, width<Value>>>(value);
        for (std::size_t i = 0; i < floats.size(); ++i) writable()[i][index] = floats[i];
    }

    Columns slice(std::size_t first, std::size_t count) const noexcept {
        return Columns(ConstColumns<Value>::slice(first, count));
    }

private:
    explicit Columns(const ConstColumns<Value>& view) noexcept : ConstColumns<Value>(view) {}
};

}  // namespace vergence::bulk

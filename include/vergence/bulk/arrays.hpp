// What the jobs read and write: a `Table`, which is fastest, or any contiguous array of structs,
// such as a `std::vector` or `std::span`. One call may mix the two.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

namespace vergence::bulk {

/// How many floats a value is made of.
template <class Value>
inline constexpr std::size_t width = sizeof(Value) / sizeof(float);  // NOLINT(*-sizeof-*)

template <class Array>
using ValueOf = std::remove_cvref_t<decltype(std::declval<Array&>()[0])>;

namespace detail {

/// A table is a row of blocks. A block holds the first float of this many values, then their second
/// float, and so on.
inline constexpr std::size_t block_size = 16;

/// Where the first float of value `index` lies in a table.
constexpr std::size_t place(std::size_t index, std::size_t floats_in_a_value) noexcept {
    return index / block_size * block_size * floats_in_a_value + index % block_size;
}

/// The floats of the widest value.
inline constexpr std::size_t max_width = 16;

template <class Float>
struct Floats {
    Float* data;
    std::size_t size;  ///< In values.
    std::size_t width;
    bool is_table;
};

using Input = Floats<const float>;
using Output = Floats<float>;

template <class Float, class Array>
Floats<Float> floats_of(Array& array) noexcept {
    using Value = ValueOf<Array>;
    if constexpr (requires { array.blocks(); }) {
        return {array.blocks(), array.size(), width<Value>, true};
    } else {
        const std::span structs(array);
        return {reinterpret_cast<Float*>(structs.data()), structs.size(), width<Value>, false};
    }
}

template <class Array>
Input input(const Array& array) noexcept {
    return floats_of<const float>(array);
}

template <class Array>
concept Writable = requires(Array& array, float* to) { to = array.blocks(); } ||
                   requires(Array& array) { array[0] = array[0]; };

template <class Array>
Output output(Array& array) noexcept {
    static_assert(Writable<Array>, "the result must not be const");
    return floats_of<float>(array);
}

}  // namespace detail
}  // namespace vergence::bulk

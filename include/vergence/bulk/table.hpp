// Values laid out as the jobs run fastest, and copies between them and arrays of structs.
#pragma once

#include <array>
#include <bit>
#include <memory>

#include <vergence/bulk/arrays.hpp>

namespace vergence::bulk {
namespace detail {

struct FreeBlocks {
    void operator()(float* memory) const noexcept;

    std::size_t alignment = 0;
};

using Blocks = std::unique_ptr<float, FreeBlocks>;

/// Zeros for `count` values of `width` floats.
Blocks allocate(std::size_t count, std::size_t width);

void copy(Input from, Output to);

}  // namespace detail

/// A fixed number of values, in blocks that keep like floats together: sixteen x, sixteen y...
template <class Value>
class Table {
public:
    static_assert(std::is_trivially_copyable_v<Value> && alignof(Value) == alignof(float) &&
                      width<Value> <= detail::max_width,
                  "a table holds packed values made of at most 16 floats");

    Table() = default;

    /// Every float starts as zero.
    explicit Table(std::size_t size) : blocks_(detail::allocate(size, width<Value>)), size_(size) {}

    explicit Table(std::span<const Value> values) : Table(values.size()) {
        detail::copy(detail::input(values), detail::output(*this));
    }

    Table(Table&& other) noexcept { *this = std::move(other); }
    Table& operator=(Table&& other) noexcept {
        blocks_ = std::move(other.blocks_);
        size_ = std::exchange(other.size_, 0);
        return *this;
    }

    std::size_t size() const noexcept { return size_; }

    /// A copy, and const so that assigning to it does not compile: use `set`.
    const Value operator[](std::size_t index) const noexcept {  // NOLINT(*-const-return-type)
        std::array<float, width<Value>> floats{};
        for (std::size_t i = 0; i < floats.size(); ++i) floats[i] = blocks()[place(index, i)];
        return std::bit_cast<Value>(floats);
    }

    void set(std::size_t index, const Value& value) noexcept {
        const auto floats = std::bit_cast<std::array<float, width<Value>>>(value);
        for (std::size_t i = 0; i < floats.size(); ++i) blocks()[place(index, i)] = floats[i];
    }

    /// For loops of your own. The first block starts a cache line, and the last one is whole.
    float* blocks() noexcept { return blocks_.get(); }
    const float* blocks() const noexcept { return blocks_.get(); }

private:
    static std::size_t place(std::size_t index, std::size_t part) noexcept {
        return detail::place(index, width<Value>) + part * detail::block_size;
    }

    detail::Blocks blocks_;
    std::size_t size_ = 0;
};

/// Throws `bad_argument` if the sizes differ.
template <class Value>
void copy(std::type_identity_t<std::span<const Value>> from, Table<Value>& to) {
    detail::copy(detail::input(from), detail::output(to));
}

/// Throws `bad_argument` if the sizes differ.
template <class Value>
void copy(const Table<Value>& from, std::type_identity_t<std::span<Value>> to) {
    detail::copy(detail::input(from), detail::output(to));
}

}  // namespace vergence::bulk

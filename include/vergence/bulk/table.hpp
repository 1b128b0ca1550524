// Columns that own their memory, and copies between them and ordinary arrays of structs.
#pragma once

#include <memory>
#include <span>
#include <utility>

#include <vergence/bulk/columns.hpp>

namespace vergence::bulk {
namespace detail {

struct FreeColumns {
    void operator()(float* memory) const noexcept;
};
using ColumnMemory = std::unique_ptr<float, FreeColumns>;

/// Points each of `columns` at `count` zeros.
ColumnMemory allocate(std::span<float*> columns, std::size_t count);

void require_size(std::size_t size, std::size_t expected);
void split(const void* structs, std::span<float* const> columns, std::size_t count);
void join(std::span<const float* const> columns, void* structs, std::size_t count);

}  // namespace detail

/// Copies an array of structs into columns. Throws `bad_argument` if the sizes differ.
template <class Value>
void copy(std::type_identity_t<std::span<const Value>> from, const Columns<Value>& to) {
    detail::require_size(to.size(), from.size());
    detail::split(from.data(), {to.writable(), width<Value>}, from.size());
}

/// Copies columns into an array of structs. Throws `bad_argument` if the sizes differ.
template <class Value>
void copy(const ConstColumns<Value>& from, std::type_identity_t<std::span<Value>> to) {
    detail::require_size(to.size(), from.size());
    detail::join(from.columns(), to.data(), from.size());
}

/// A fixed number of values, laid out as the jobs run fastest.
template <class Value>
class Table : public Columns<Value> {
public:
    Table() = default;

    /// Every float starts as zero.
    explicit Table(std::size_t size) {
        std::array<float*, width<Value>> columns{};
        memory_ = detail::allocate(columns, size);
        view() = {columns, size};
    }

    explicit Table(std::span<const Value> values) : Table(values.size()) { copy(values, *this); }

    Table(Table&& other) noexcept { *this = std::move(other); }
    Table& operator=(Table&& other) noexcept {
        view() = std::exchange(other.view(), {});
        memory_ = std::move(other.memory_);
        return *this;
    }

private:
    Columns<Value>& view() noexcept { return *this; }

    detail::ColumnMemory memory_;
};

}  // namespace vergence::bulk

// Counted slots for one kind of asset.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <vergence/core/handle.hpp>

namespace vergence {

inline constexpr std::uint32_t no_index = 0xFFFF'FFFF;

[[noreturn]] void fail_stale(const char* noun, bool is_null);

/// Generation zero is kept for null handles.
inline std::uint32_t next_generation(std::uint32_t generation) {
    return generation + 1 == 0 ? 1 : generation + 1;
}

template <class T, class Id>
class AssetPool {
public:
    AssetPool(const char* noun, std::uint32_t first_generation)
        : noun_(noun), first_generation_(first_generation) {}

    Id add(T value) {
        if (vacant_.empty()) {
            vacant_.push_back(size());
            slots_.push_back({.generation = first_generation_});
        }
        const std::uint32_t index = vacant_.back();
        vacant_.pop_back();
        edit(index) = std::move(value);
        return add_again(index);
    }

    Id add_again(std::uint32_t index) {
        ++slots_[index].additions;
        retain(index);
        return id(index);
    }

    /// Takes back one addition. The caller must then `drop` the index that this returns.
    std::uint32_t take_back(Id asset) {
        const std::uint32_t index = index_of(asset);
        if (slots_[index].additions == 0) fail_stale(noun_, false);
        --slots_[index].additions;
        return index;
    }

    void retain(std::uint32_t index) { ++slots_[index].references; }

    /// Calls `last_words` with the value if that was the last reference, and empties the slot.
    template <class Function>
    void drop(std::uint32_t index, Function last_words) {
        if (--slots_[index].references > 0) return;
        last_words(std::exchange(edit(index), {}));
        slots_[index].generation = next_generation(slots_[index].generation);
        vacant_.push_back(index);
    }

    bool contains(Id asset) const {
        return asset.index < size() && slots_[asset.index].generation == asset.generation;
    }

    std::uint32_t index_of(Id asset) const {
        if (!contains(asset)) fail_stale(noun_, !asset);
        return asset.index;
    }

    Id id(std::uint32_t index) const { return {index, slots_[index].generation}; }
    std::uint32_t size() const { return static_cast<std::uint32_t>(slots_.size()); }
    bool is_live(std::uint32_t index) const { return slots_[index].references > 0; }
    const T& operator[](std::uint32_t index) const { return slots_[index].value; }

    T& edit(std::uint32_t index) {
        if (!std::exchange(slots_[index].is_changed, true)) changed_.push_back(index);
        return slots_[index].value;
    }

    /// The slots that were filled, edited or emptied since `clear_changes`.
    const std::vector<std::uint32_t>& changes() const { return changed_; }
    void mark_all_changed() {
        for (std::uint32_t index = 0; index < size(); ++index) edit(index);
    }
    void clear_changes() {
        for (const std::uint32_t index : changed_) slots_[index].is_changed = false;
        changed_.clear();
    }

private:
    struct Slot {
        T value{};
        std::uint32_t generation = 0;
        std::uint32_t references = 0;  // Additions, and uses within the scene.
        std::uint32_t additions = 0;
        bool is_changed = false;
    };

    const char* noun_;
    std::uint32_t first_generation_;
    std::vector<Slot> slots_;
    std::vector<std::uint32_t> vacant_;
    std::vector<std::uint32_t> changed_;
};

}  // namespace vergence

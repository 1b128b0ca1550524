// A set of indices as blocks of bits. Going through it or emptying it costs only the blocks in use.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace vergence {

class IndexSet {
public:
    static constexpr std::uint32_t block_size = 32;

    static std::uint32_t block_of(std::uint32_t index) { return index / block_size; }
    static std::uint32_t bit_of(std::uint32_t index) { return 1U << index % block_size; }

    /// Makes room for the indices below `end`.
    void allow(std::size_t end) {
        if (end <= bits_.size() * block_size) return;
        bits_.resize(end / block_size + 1);
        blocks_.resize(bits_.size());
    }

    void insert(std::uint32_t index) { insert(block_of(index), bit_of(index)); }
    /// `bits` must not be zero.
    void insert(std::uint32_t block, std::uint32_t bits) {
        if (bits_[block] == 0) blocks_[block_count_++] = block;
        bits_[block] |= bits;
    }

    void clear() {
        for (const std::uint32_t block : blocks()) bits_[block] = 0;
        block_count_ = 0;
    }

    bool empty() const { return block_count_ == 0; }
    /// Those that are not empty.
    std::span<const std::uint32_t> blocks() const { return {blocks_.data(), block_count_}; }
    std::uint32_t bits(std::uint32_t block) const { return bits_[block]; }

    std::size_t count() const {
        std::size_t sum = 0;
        for (const std::uint32_t block : blocks()) sum += std::popcount(bits_[block]);
        return sum;
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (const std::uint32_t block : blocks()) {
            for (std::uint32_t left = bits_[block]; left != 0; left &= left - 1)
                visit(block * block_size + std::countr_zero(left));
        }
    }

private:
    std::vector<std::uint32_t> bits_;
    std::vector<std::uint32_t> blocks_;  // With room for all, which keeps `insert` short.
    std::size_t block_count_ = 0;
};

}  // namespace vergence

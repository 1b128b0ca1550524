#include "gpu/allocator.hpp"

#include <optional>

#include "core/fail.hpp"

namespace vergence::gpu {
namespace {

constexpr VkDeviceSize block_size = VkDeviceSize{32} << 20;

VkDeviceSize round_up(VkDeviceSize value, VkDeviceSize step) {
    return (value + step - 1) / step * step;
}

std::optional<VkDeviceSize> cut(Block& block, VkDeviceSize size, VkDeviceSize alignment) {
    for (auto [start, end] : block.gaps) {
        const VkDeviceSize offset = round_up(start, alignment);
        if (offset + size > end) continue;
        block.gaps.erase(start);
        if (start < offset) block.gaps[start] = offset;
        if (offset + size < end) block.gaps[offset + size] = end;
        return offset;
    }
    return std::nullopt;
}

}  // namespace

Allocator::Allocator(const Device& device) : device_(device) {
    vkGetPhysicalDeviceMemoryProperties(device.handles().physical_device, &types_);
}

std::uint32_t Allocator::choose_type(std::uint32_t allowed, MemoryUse use) const {
    const VkMemoryPropertyFlags mappable =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryPropertyFlags required = use == MemoryUse::device ? 0 : mappable;
    VkMemoryPropertyFlags preferred = required;
    if (use == MemoryUse::device) preferred |= VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
    if (use == MemoryUse::download) preferred |= VK_MEMORY_PROPERTY_HOST_CACHED_BIT;
    for (const VkMemoryPropertyFlags flags : {preferred, required}) {
        for (std::uint32_t type = 0; type < types_.memoryTypeCount; ++type) {
            const bool fits = (types_.memoryTypes[type].propertyFlags & flags) == flags;
            if (fits && (allowed >> type & 1) != 0) return type;
        }
    }
    fail(ErrorCode::gpu_failure, "the GPU has no suitable kind of memory");
}

Block& Allocator::add_block(std::uint32_t type, MemoryUse use, VkDeviceSize size) {
    const VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                    .allocationSize = size,
                                    .memoryTypeIndex = type};
    Owned<VkDeviceMemory> memory(device_, vkAllocateMemory, vkFreeMemory, info);
    void* mapped = nullptr;
    if (use != MemoryUse::device) {
        check(vkMapMemory(device_.vk(), memory.get(), 0, size, 0, &mapped), "mapping memory");
    }
    return blocks_.emplace_back(Block{
        this, std::move(memory), static_cast<std::byte*>(mapped), type, use, size, {{0, size}}});
}

void Allocator::allocate(Memory& piece, const VkMemoryRequirements& needs, MemoryUse use) {
    // Buffers and images share blocks, so neither may share a page of this size with the other.
    // Vulkan maps a block to 64 bytes. Its parts keep that, for the sake of vector stores.
    const VkDeviceSize alignment = std::max(
        {needs.alignment, device_.properties().limits.bufferImageGranularity, VkDeviceSize{64}});
    const VkDeviceSize size = round_up(needs.size, alignment);
    const std::uint32_t type = choose_type(needs.memoryTypeBits, use);
    const auto take_from = [&](Block& block) {
        const auto offset = cut(block, size, alignment);
        if (!offset) return false;
        piece.block_ = &block;
        piece.offset_ = *offset;
        piece.size_ = size;
        return true;
    };
    const std::scoped_lock lock(mutex_);
    for (Block& block : blocks_) {
        if (block.type == type && block.use == use && take_from(block)) return;
    }
    take_from(add_block(type, use, size > block_size / 2 ? size : block_size));
}

void Allocator::free(Memory& piece) noexcept {
    const std::scoped_lock lock(mutex_);
    auto& gaps = piece.block_->gaps;
    auto gap = gaps.emplace(piece.offset_, piece.offset_ + piece.size_).first;
    if (gap != gaps.begin() && std::prev(gap)->second == gap->first) --gap;
    for (auto next = std::next(gap); next != gaps.end() && next->first == gap->second;) {
        gap->second = next->second;
        next = gaps.erase(next);
    }
    if (gap->second - gap->first == piece.block_->size) {
        blocks_.remove_if([&](const Block& block) { return &block == piece.block_; });
    }
}

std::uint64_t Allocator::allocated_bytes() {
    const std::scoped_lock lock(mutex_);
    std::uint64_t total = 0;
    for (const Block& block : blocks_) total += block.size;
    return total;
}

Memory::Memory(const Device& device, const VkMemoryRequirements& needs, MemoryUse use) {
    device.allocator().allocate(*this, needs, use);
}

Memory::Memory(Memory&& other) noexcept {
    *this = std::move(other);
}

Memory& Memory::operator=(Memory&& other) noexcept {
    std::swap(block_, other.block_);
    std::swap(offset_, other.offset_);
    std::swap(size_, other.size_);
    return *this;
}

Memory::~Memory() {
    if (block_ != nullptr) block_->owner->free(*this);
}

VkDeviceMemory Memory::vk() const {
    return block_->memory.get();
}

std::byte* Memory::mapped() const {
    return block_->mapped + offset_;
}

}  // namespace vergence::gpu

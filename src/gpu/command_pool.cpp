#include "gpu/command_pool.hpp"

#include <algorithm>
#include <cstring>
#include <new>

namespace vergence::gpu {
namespace {

constexpr std::size_t row_size = 1 << 19;

// It comes just before each allocation.
struct Prefix {
    std::size_t size;
    std::size_t lead;  // From the start of the heap's block, or zero in the row.
};

Prefix& prefix_of(void* memory) {
    return static_cast<Prefix*>(memory)[-1];
}

}  // namespace

CommandPool::CommandPool(const Device& device)
    : device_(device.vk()), allocator_(device.is_software() ? &callbacks_ : nullptr) {
    callbacks_.pUserData = this;
    callbacks_.pfnAllocation = [](void* self, auto size, auto alignment, auto) {
        return static_cast<CommandPool*>(self)->allocate(size, alignment);
    };
    callbacks_.pfnReallocation = [](void* self, void* old, auto size, auto alignment, auto) {
        return static_cast<CommandPool*>(self)->reallocate(old, size, alignment);
    };
    callbacks_.pfnFree = [](void* self, void* memory) {
        static_cast<CommandPool*>(self)->free(memory);
    };
    const VkCommandPoolCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                       .queueFamilyIndex = device.handles().queue_family};
    check(vkCreateCommandPool(device_, &info, allocator_, &pool_), "making a command pool");
}

CommandPool::~CommandPool() {
    vkDestroyCommandPool(device_, pool_, allocator_);
}

void CommandPool::start_row() {
    if (allocator_ != nullptr) row_ = std::make_unique_for_overwrite<std::byte[]>(row_size);
}

void* CommandPool::allocate(std::size_t size, std::size_t alignment) {
    std::size_t lead = std::max(alignment, sizeof(Prefix));
    std::byte* memory = nullptr;
    if (row_ && lead == sizeof(Prefix) && used_ + lead + size <= row_size) {
        memory = &row_[used_] + lead;
        used_ += (size + 2 * lead - 1) / lead * lead;
        ++allocations_in_row_;
        lead = 0;
    } else {
        void* block = ::operator new(lead + size, std::align_val_t{lead}, std::nothrow);
        if (block == nullptr) return nullptr;
        memory = static_cast<std::byte*>(block) + lead;
    }
    prefix_of(memory) = {size, lead};
    return memory;
}

void* CommandPool::reallocate(void* old, std::size_t size, std::size_t alignment) {
    void* memory = size == 0 ? nullptr : allocate(size, alignment);
    if (old != nullptr && memory != nullptr)
        std::memcpy(memory, old, std::min(size, prefix_of(old).size));
    if (memory != nullptr || size == 0) free(old);
    return memory;
}

void CommandPool::free(void* memory) {
    if (memory == nullptr) return;
    if (const std::size_t lead = prefix_of(memory).lead; lead != 0) {
        ::operator delete(static_cast<std::byte*>(memory) - lead, std::align_val_t{lead});
    } else if (--allocations_in_row_ == 0) {
        used_ = 0;
    }
}

}  // namespace vergence::gpu

// This program defines the Vulkan functions that make and destroy things, so that it can count what
// Vergence holds and make any call fail. The rest go straight to the driver.
#pragma once

#include <atomic>
#include <cstdint>

namespace vergence::test {

struct FaultyVulkan {
    /// Fails the call that makes, binds, maps or submits something after `calls` more of them.
    void run_out_of_memory_after(int calls) { calls_until_no_memory = calls; }
    /// Loses the device in the same way. It stays lost until it is destroyed.
    void lose_device_after(int submissions) { submissions_until_loss = submissions; }
    /// Returns whether a fault was still waiting for its turn.
    bool disarm() {
        const bool no_memory = calls_until_no_memory.exchange(-1) >= 0;
        return submissions_until_loss.exchange(-1) >= 0 || no_memory;
    }

    std::atomic<std::int64_t> calls_until_no_memory = -1;
    std::atomic<std::int64_t> submissions_until_loss = -1;
    std::atomic<bool> is_lost = false;
    /// An allocation that would hold more bytes than this fails.
    std::atomic<std::int64_t> capacity = INT64_MAX;

    std::atomic<std::int64_t> objects = 0;  ///< Alive, not counting devices.
    std::atomic<std::int64_t> bytes = 0;
};

FaultyVulkan& vulkan();

}  // namespace vergence::test

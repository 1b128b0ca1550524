// Gets assets onto the GPU: at once if there is little to do, else in the background.
#pragma once

#include <deque>
#include <future>

#include "render/frame_slot.hpp"
#include "render/staging.hpp"

namespace vergence::render {

class GpuAsset {
public:
    virtual ~GpuAsset() = default;

    /// Roughly how much there is to copy, and how many commands it takes.
    virtual std::size_t bytes() const = 0;
    virtual std::size_t command_count() const = 0;
    /// Makes the GPU objects and writes their contents. Called once, on any thread.
    virtual void stage(Staging& staging) = 0;

    /// Only the frame's thread may use an asset, and only once this is set.
    bool is_ready = false;
};

class Uploader {
public:
    explicit Uploader(const gpu::Device& device) : device_(device) {}

    /// An urgent asset replaces one that is on show, so it is ready in this same frame.
    void add(std::shared_ptr<GpuAsset> asset, bool urgent);
    void update(FrameSlot& slot, bool may_stream);
    bool is_busy() const { return background_.valid(); }
    /// Whether `update` would do anything.
    bool has_work() const {
        return is_busy() || !urgent_.empty() || !queue_.empty() || !spent_.empty();
    }

private:
    struct Item {
        std::shared_ptr<GpuAsset> asset;
        Staging staging;
    };
    using Wave = std::vector<Item>;

    Wave take_wave(std::size_t max_bytes, std::size_t max_commands);
    void upload_now(Wave wave, FrameSlot& slot, bool wait);
    void stream(FrameSlot& slot);

    const gpu::Device& device_;
    Wave urgent_;
    std::deque<std::shared_ptr<GpuAsset>> queue_;
    std::size_t queued_bytes_ = 0;

    // Waves that the GPU may be reading. Freeing one takes long, so the background does that too.
    std::vector<std::shared_ptr<Wave>> spent_;
    std::future<void> freeing_;
    std::future<Wave> background_;
};

template <class T>
bool has_finished(const std::future<T>& future) {
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace vergence::render

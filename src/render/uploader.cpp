#include "render/uploader.hpp"

#include <vergence/core/parallel.hpp>

namespace vergence::render {
namespace {

constexpr std::size_t megabyte = 1 << 20;
// Less than this takes a fraction of a millisecond, and is not worth a frame's delay.
constexpr std::size_t small_bytes = megabyte / 2;
constexpr std::size_t small_count = 32;
// These bound what one wave asks of the GPU's copying, and of the frame thread's recording.
constexpr std::size_t streamed_bytes = 32 * megabyte;
constexpr std::size_t streamed_commands = 400;
// This bounds the staging memory while a whole scene loads.
constexpr std::size_t waited_bytes = 128 * megabyte;

}  // namespace

void Uploader::add(std::shared_ptr<GpuAsset> asset, bool urgent) {
    if (urgent) {
        urgent_.push_back({std::move(asset), Staging(device_)});
    } else {
        queued_bytes_ += asset->bytes();
        queue_.push_back(std::move(asset));
    }
}

Uploader::Wave Uploader::take_wave(std::size_t max_bytes, std::size_t max_commands) {
    Wave wave;
    for (std::size_t bytes = 0, commands = 0;
         !queue_.empty() && bytes < max_bytes && commands < max_commands;) {
        std::shared_ptr<GpuAsset> asset = std::move(queue_.front());
        queue_.pop_front();
        queued_bytes_ -= asset->bytes();
        if (asset.use_count() == 1) continue;  // It has left the scene meanwhile.
        bytes += asset->bytes();
        commands += asset->command_count();
        wave.push_back({std::move(asset), Staging(device_)});
    }
    return wave;
}

void Uploader::upload_now(Wave wave, FrameSlot& slot, bool wait) {
    if (wave.empty()) return;
    std::size_t bytes = 0;
    for (const Item& item : wave) bytes += item.asset->bytes();
    parallel_for(wave.size(), bytes > small_bytes ? 1 : wave.size(),
                 [&](std::size_t begin, std::size_t end) {
                     for (std::size_t i = begin; i < end; ++i)
                         wave[i].asset->stage(wave[i].staging);
                 });
    const auto record = [&](VkCommandBuffer commands) {
        for (const Item& item : wave) item.staging.record(commands);
    };
    for (const Item& item : wave) item.asset->is_ready = true;
    if (wait) {
        device_.run(record);
    } else {
        record(slot.uploads());
        slot.retire(std::move(wave));
    }
}

void Uploader::stream(FrameSlot& slot) {
    auto wave = std::make_shared<Wave>(background_.get());
    for (const Item& item : *wave) {
        item.staging.record(slot.uploads());
        item.asset->is_ready = true;
    }
    spent_.push_back(wave);
    slot.retire(std::move(wave));
}

void Uploader::update(FrameSlot& slot, bool may_stream) {
    upload_now(std::exchange(urgent_, {}), slot, false);
    if (is_busy() && (!may_stream || has_finished(background_))) stream(slot);
    if (!may_stream || (queued_bytes_ < small_bytes && queue_.size() < small_count)) {
        while (!queue_.empty()) {
            const bool wait = queued_bytes_ > small_bytes;
            upload_now(take_wave(waited_bytes, SIZE_MAX), slot, wait);
        }
    } else if (!is_busy()) {
        background_ = std::async(std::launch::async,
                                 [wave = take_wave(streamed_bytes, streamed_commands)]() mutable {
                                     for (Item& item : wave) item.asset->stage(item.staging);
                                     return std::move(wave);
                                 });
    }
    if (!spent_.empty() && spent_.front().use_count() == 1 &&
        (!freeing_.valid() || has_finished(freeing_))) {
        freeing_ = std::async(std::launch::async,
                              [wave = std::move(spent_.front())]() mutable { wave.reset(); });
        spent_.erase(spent_.begin());
    }
}

}  // namespace vergence::render

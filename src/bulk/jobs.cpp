#include <vergence/bulk/jobs.hpp>

#include <cstdint>

#include <vergence/bulk/table.hpp>

#include "bulk/blocks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bulk/jobs.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>

#include "bulk/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vergence::bulk::HWY_NAMESPACE {
namespace {

constexpr std::size_t lanes = hn::MaxLanes(floats);
constexpr std::size_t lead = 3 * line_floats;

template <class Kernel>
HWY_INLINE void sweep(const Kernel& kernel, const float* const* inputs, float* const* outputs,
                      std::size_t count, bool from_memory) {
    // Vector stores may alias anything, so only local copies of the pointers stay in registers.
    const float* from[Kernel::inputs];
    float* to[Kernel::outputs];
    HWY_UNROLL(32)
    for (int i = 0; i < Kernel::inputs; ++i) from[i] = inputs[i];
    HWY_UNROLL(16)
    for (int i = 0; i < Kernel::outputs; ++i) to[i] = outputs[i];

    for (std::size_t at = 0; at < count; at += lanes) {
        // The processor's own prefetcher loses track of this many columns.
        if (Kernel::inputs + Kernel::outputs > 16 && from_memory && at % line_floats == 0) {
            HWY_UNROLL(32)
            for (int i = 0; i < Kernel::inputs; ++i) hwy::Prefetch(from[i] + at + lead);
            HWY_UNROLL(16)
            for (int i = 0; i < Kernel::outputs; ++i) hwy::Prefetch(to[i] + at + lead);
        }
        Floats results[Kernel::outputs];
        kernel(Reader{from, at}, results);
        HWY_UNROLL(16)
        for (int i = 0; i < Kernel::outputs; ++i) hn::StoreU(results[i], floats, to[i] + at);
    }
}

}  // namespace

/// `count` is a multiple of `line_floats`.
void sweep_job(detail::Job job, const float* constants, const float* const* inputs,
               float* const* outputs, std::size_t count, bool from_memory) {
    using detail::Job;
    switch (job) {
        case Job::transform_points:
            return sweep(TransformPoints(constants), inputs, outputs, count, from_memory);
        case Job::multiply_quaternions:
            return sweep(MultiplyQuaternions(), inputs, outputs, count, from_memory);
        case Job::multiply_poses:
            return sweep(MultiplyPoses(), inputs, outputs, count, from_memory);
        case Job::multiply_matrices:
            return sweep(MultiplyMatrices(), inputs, outputs, count, from_memory);
        case Job::invert_matrices:
            return sweep(InvertMatrices(), inputs, outputs, count, from_memory);
        case Job::compose_placements:
            return sweep(ComposePlacements(), inputs, outputs, count, from_memory);
        case Job::slerp_quaternions:
            return sweep(SlerpQuaternions(), inputs, outputs, count, from_memory);
    }
}

/// Writes past the caches, which saves reading what is about to be overwritten.
void stream_floats(const float* from, float* to, std::size_t count) {
    for (std::size_t at = 0; at < count; at += lanes) {
        hn::Stream(hn::Load(floats, from + at), floats, to + at);
    }
}

}  // namespace vergence::bulk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vergence::bulk {
namespace {

HWY_EXPORT(sweep_job);
HWY_EXPORT(stream_floats);

constexpr std::size_t max_inputs = 32, max_outputs = 16;

/// Beyond this, a job's data does not stay in the core's own caches.
constexpr std::size_t prefetching_bytes = std::size_t{512} << 10;
/// Beyond this, a job's data does not stay in any cache.
constexpr std::size_t streaming_bytes = std::size_t{48} << 20;
constexpr std::size_t tile = 128;

bool starts_a_line(const float* column) {
    return reinterpret_cast<std::uintptr_t>(column) % cache_line == 0;
}

}  // namespace

void detail::run(Job job, std::initializer_list<Input> inputs, Output output,
                 const float* constants) {
    const float* from[max_inputs];
    std::size_t input_count = 0;
    for (const Input& input : inputs) {
        require_size(input.size, output.size);
        for (const float* column : input.columns) from[input_count++] = column;
    }
    const auto sweep = HWY_DYNAMIC_DISPATCH(sweep_job);
    const auto to = output.columns;
    const std::size_t count = output.size;
    const std::size_t bytes = count * (input_count + to.size()) * sizeof(float);

    std::size_t done = 0;
    if (bytes > streaming_bytes && std::ranges::all_of(to, starts_a_line)) {
        // A processor can stream to only a few places at once, so results wait in a small tile.
        Scratch<max_outputs, tile> results;
        for (; done + tile <= count; done += tile) {
            sweep(job, constants, from, results.columns, tile, true);
            for (std::size_t i = 0; i < input_count; ++i) from[i] += tile;
            for (std::size_t i = 0; i < to.size(); ++i) {
                HWY_DYNAMIC_DISPATCH(stream_floats)(results.columns[i], to[i] + done, tile);
            }
        }
        hwy::FlushStream();
    }
    float* rest_to[max_outputs];
    for (std::size_t i = 0; i < to.size(); ++i) rest_to[i] = to[i] + done;
    const std::size_t rest = count - done, whole = rest - rest % line_floats;
    sweep(job, constants, from, rest_to, whole, bytes > prefetching_bytes);
    if (whole == rest) return;

    Scratch<max_inputs, line_floats> last;
    last.fill({from, input_count}, whole, rest);
    sweep(job, constants, last.columns, last.columns, line_floats, false);
    for (std::size_t i = 0; i < to.size(); ++i)
        std::copy_n(last.columns[i], rest - whole, rest_to[i] + whole);
}

}  // namespace vergence::bulk
#endif

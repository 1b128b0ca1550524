#include <vergence/bulk/jobs.hpp>

#include <vergence/math/inverse.hpp>

#include "bulk/blocks.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "bulk/jobs.cpp"
#include <hwy/foreach_target.h>

#include "bulk/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace vergence::bulk::HWY_NAMESPACE {
namespace {

/// Runs a kernel on the block that starts at value `at`.
template <bool Prefetches, class Kernel, class Output, std::size_t... Index>
HWY_INLINE void run_block(const Kernel& kernel, const float* const* inputs, std::size_t at,
                          Output output, std::index_sequence<Index...> /*each_input*/) {
    for (std::size_t lane = 0; lane < block_size; lane += lanes) {
        kernel(Output{output.first + lane},
               Reader<Prefetches>{inputs[Index] + at * Kernel::inputs[Index] + lane}...);
    }
}

template <class Kernel>
HWY_INLINE void sweep(const Kernel& kernel, const float* const* arrays, float* output,
                      std::size_t count, Access access) {
    constexpr auto each_input = std::make_index_sequence<std::size(Kernel::inputs)>();
    // Vector stores may alias anything, so only local copies of the pointers stay in registers.
    const float* const inputs[] = {arrays[0], arrays[1], arrays[2]};
    const auto in_order = [&](auto prefetches) HWY_ATTR {
        for (std::size_t at = 0; at < count; at += block_size) {
            run_block<decltype(prefetches)::value>(
                kernel, inputs, at, Writer<false>{output + at * Kernel::output}, each_input);
        }
    };
    if (access == Access::plain) return in_order(std::false_type());
    if (access == Access::prefetching) return in_order(std::true_type());

    // Parts of the arrays take turns, since one core draws most from memory through about six
    // streams.
    constexpr std::size_t parts = std::size(Kernel::inputs) == 1 ? 3 : 2;
    const std::size_t part = (count / parts / block_size + 1) * block_size;
    for (std::size_t first = 0; first < part; first += block_size) {
        for (std::size_t at = first; at < count; at += part) {
            float* to = output + at * Kernel::output;
            if constexpr (lanes == block_size) {
                run_block<true>(kernel, inputs, at, Writer<true>{to}, each_input);
            } else {
                // Only whole cache lines stream quickly, so narrower vectors gather in a block.
                alignas(cache_line) float block[Kernel::output * block_size];
                run_block<true>(kernel, inputs, at, Writer<false>{block}, each_input);
                for (std::size_t i = 0; i < Kernel::output * block_size; i += lanes)
                    hn::Stream(hn::Load(floats, block + i), floats, to + i);
            }
        }
    }
    hwy::FlushStream();
}

}  // namespace

/// Also writes what is left of the last block.
void sweep_job(detail::Job job, const float* constants, const float* const* inputs, float* output,
               std::size_t count, Access access) {
    using detail::Job;
    switch (job) {
        case Job::transform_points:
            return sweep(TransformPoints(constants), inputs, output, count, access);
        case Job::multiply_quaternions:
            return sweep(MultiplyQuaternions(), inputs, output, count, access);
        case Job::multiply_poses:
            return sweep(MultiplyPoses(), inputs, output, count, access);
        case Job::multiply_matrices:
            return sweep(MultiplyMatrices(), inputs, output, count, access);
        case Job::invert_matrices:
            return sweep(InvertMatrices(), inputs, output, count, access);
        case Job::compose_placements:
            return sweep(ComposePlacements(), inputs, output, count, access);
        case Job::slerp_quaternions:
            return sweep(SlerpQuaternions(), inputs, output, count, access);
    }
}

}  // namespace vergence::bulk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vergence::bulk {
namespace {

HWY_EXPORT(sweep_job);

constexpr std::size_t max_inputs = 3;

/// Streaming saves reading what is about to be overwritten, but whoever uses the results must then
/// fetch them from memory. Counting that, it starts to pay at the size of the last cache.
Access access_for(std::size_t bytes, bool in_place) {
    if (bytes > std::size_t{32} << 20 && !in_place) return Access::streaming;
    return bytes > std::size_t{12} << 20 ? Access::prefetching : Access::plain;
}

}  // namespace

void invert_one_by_one(const float* from, float* to, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        std::array<float, 16> floats{};
        for (std::size_t part = 0; part < 16; ++part) floats[part] = from[i + part * block_size];
        floats = std::bit_cast<decltype(floats)>(
            try_inverse(std::bit_cast<Mat4>(floats)).value_or(Mat4{}));
        for (std::size_t part = 0; part < 16; ++part) to[i + part * block_size] = floats[part];
    }
}

void detail::run(Job job, std::initializer_list<Input> inputs, Output output,
                 const float* constants) {
    const auto sweep = HWY_DYNAMIC_DISPATCH(sweep_job);
    const float* from[max_inputs]{};
    bool all_tables = output.is_table, in_place = false;
    std::size_t floats = output.width;
    for (std::size_t i = 0; const Input& input : inputs) {
        require_size(input.size, output.size);
        from[i++] = input.data;
        all_tables &= input.is_table;
        in_place |= input.data == output.data;
        floats += input.width;
    }
    if (all_tables) {
        const Access access = access_for(output.size * floats * sizeof(float), in_place);
        return sweep(job, constants, from, output.data, output.size, access);
    }

    Tile tiles[max_inputs], results;
    for (std::size_t first = 0; first < output.size; first += tile_size) {
        const std::size_t count = std::min(tile_size, output.size - first);
        for (std::size_t i = 0; i < inputs.size(); ++i)
            from[i] = tiles[i].read(inputs.begin()[i], first, count);
        results.write(output, first, count,
                      [&](float* to) { sweep(job, constants, from, to, count, Access::plain); });
    }
}

}  // namespace vergence::bulk
#endif

#include "ceiling.hpp"

#include <memory>

#include <benchmark/benchmark.h>
#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <vergence/bulk/table.hpp>

HWY_BEFORE_NAMESPACE();
namespace vergence::bench {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<float> widest;
constexpr std::size_t lanes = hn::MaxLanes(widest);
/// Four cache lines.
constexpr std::size_t chunk = 64;

/// Goes through `Parts` parts of the arrays side by side, since some prefetchers do better so.
template <bool PastTheCaches, std::size_t Parts>
void move(const bulk::Table<float>& in, bulk::Table<float>& out) {
    const std::size_t in_part = in.size() / Parts / chunk * chunk;
    const std::size_t out_part = out.size() / Parts / chunk * chunk;
    const float* from = in.blocks();
    float* to = out.blocks();
    auto seen = hn::Zero(widest);
    // `owed` keeps the writes in proportion to the reads.
    for (std::size_t read = 0, owed = 0; read < in_part; read += chunk, from += chunk) {
        HWY_UNROLL(16)
        for (std::size_t i = 0; i < Parts * chunk; i += 2 * lanes) {
            const float* pair = from + i / chunk * in_part + i % chunk;
            if (PastTheCaches) {
                hwy::Prefetch(pair + chunk);
                hwy::Prefetch(pair + chunk + lanes);
            }
            seen = hn::Or3(seen, hn::Load(widest, pair), hn::Load(widest, pair + lanes));
        }
        for (owed += out_part; owed >= in_part; owed -= in_part, to += chunk) {
            HWY_UNROLL(16)
            for (std::size_t i = 0; i < Parts * chunk; i += lanes) {
                float* place = to + i / chunk * out_part + i % chunk;
                PastTheCaches ? hn::Stream(seen, widest, place) : hn::Store(seen, widest, place);
            }
        }
    }
    if (PastTheCaches) hwy::FlushStream();
    benchmark::DoNotOptimize(hn::GetLane(seen));
}

}  // namespace

std::vector<std::function<void()>> ways_to_move(std::size_t in, std::size_t out) {
    const auto from = std::make_shared<bulk::Table<float>>(in / sizeof(float));
    const auto to = std::make_shared<bulk::Table<float>>(out / sizeof(float));
    std::vector<std::function<void()>> ways;
    for (const auto way : {move<false, 1>, move<false, 2>, move<false, 4>, move<true, 1>,
                           move<true, 2>, move<true, 4>}) {
        ways.emplace_back([=] { way(*from, *to); });
    }
    return ways;
}

void multiply_floats(std::size_t count) {
    constexpr std::size_t chains = 12;
    float half = 0.5F;
    benchmark::DoNotOptimize(half);
    const auto factor = hn::Set(widest, half);
    hn::Vec<decltype(widest)> sums[chains];
    HWY_UNROLL(12)
    for (std::size_t i = 0; i < chains; ++i) sums[i] = hn::Set(widest, static_cast<float>(i));
    for (std::size_t step = count / (chains * lanes); step > 0; --step) {
        HWY_UNROLL(12)
        for (auto& sum : sums) sum = hn::MulAdd(sum, factor, factor);
    }
    HWY_UNROLL(12)
    for (const auto& sum : sums) benchmark::DoNotOptimize(hn::GetLane(sum));
}

}  // namespace vergence::bench
HWY_AFTER_NAMESPACE();

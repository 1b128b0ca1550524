#include "render/moved_nodes.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/moved_nodes.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace vergence::render::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void stream_moved(std::span<const MovedBlock> blocks, const Hierarchy::Local* all,
                  Hierarchy::Local* packed) {
    constexpr std::size_t words_in_local = sizeof(Hierarchy::Local) / sizeof(std::uint32_t);
    const hn::CappedTag<std::uint32_t, words_in_local> words;
    auto* to = reinterpret_cast<std::uint32_t*>(packed);
    for (const MovedBlock& block : blocks) {
        const auto* first = reinterpret_cast<const std::uint32_t*>(all + block.first_node);
        for (std::uint32_t left = block.moved; left != 0; left &= left - 1) {
            const std::uint32_t* from = first + words_in_local * std::countr_zero(left);
            for (std::size_t i = 0; i < words_in_local; i += hn::Lanes(words))
                hn::Stream(hn::LoadU(words, from + i), words, to + i);
            to += words_in_local;
        }
    }
    hwy::FlushStream();
}

}  // namespace vergence::render::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace vergence::render {

HWY_EXPORT(stream_moved);

void pack_moved(std::span<const MovedBlock> blocks, const Hierarchy::Local* all,
                Hierarchy::Local* packed) {
    HWY_DYNAMIC_DISPATCH(stream_moved)(blocks, all, packed);
}

}  // namespace vergence::render
#endif

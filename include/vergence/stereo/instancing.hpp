// Drawing a batch for all views at once, with the shader library `vergence/stereo.glsl`.
#pragma once

#include <vergence/stereo/culler.hpp>

namespace vergence {

/// The arguments of an instanced draw, in Vulkan and OpenGL alike.
struct Instances {
    std::uint32_t count = 0;
    std::uint32_t first = 0;
};

/// In the shader, `object_index()` then counts through the batch's part of `BatchList::objects`.
/// `repeats` is the number of views in instanced stereo, and 1 in the other modes.
constexpr Instances instances_of(const Batch& batch, std::uint32_t repeats) {
    constexpr std::uint32_t only_view_shift = 28;
    if (repeats == 1 || batch.view == Batch::every_view)
        return {batch.count * repeats, batch.first * repeats};
    return {batch.count, batch.first | (batch.view + 1U) << only_view_shift};
}

}  // namespace vergence

// The renderer's compute shaders.
#pragma once

#include "render/compute_kernel.hpp"

namespace vergence::render {

struct Kernels {
    explicit Kernels(const gpu::Device& device);

    /// So that none holds up a later frame.
    void build_all();

    ComputeKernel scatter;
    ComputeKernel place;
    ComputeKernel select;
    ComputeKernel reveal;
    ComputeKernel pyramid_from_depth;
    ComputeKernel pyramid_from_samples;
    ComputeKernel pyramid_shrink;
};

}  // namespace vergence::render

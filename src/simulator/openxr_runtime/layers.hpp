// A frame's layers, checked and reduced to pictures that stand in the room.
#pragma once

#include "simulator/openxr_runtime/host.hpp"

namespace vergence::openxr_runtime {

struct SubImage {
    const gpu::Image* image = nullptr;
    XrRect2Di rectangle{};
    std::uint32_t layer = 0;
};

/// A picture that is read looking along its +Y, with X to the right and Z up.
struct Surface {
    SubImage source{};
    Pose<Model, Stage> pose{};
    /// Its edges on the plane y = 0, or in radians and radii on a cylinder round Z.
    Tangents edges{};
    bool is_cylinder = false;
    float radius = 0;
    /// Seen from its own pose wherever the eye is, as a projection is. A plane is then at y = 1.
    bool is_distant = false;
    XrCompositionLayerFlags flags = 0;
    std::uint32_t views = 0;  ///< A bit for each that shows it.
};

struct Layers {
    std::vector<Surface> surfaces{};  ///< From back to front.
    PixelSize view_size{};            ///< As submitted, so that no pixel is resampled needlessly.
    /// Of the first view that has any.
    std::optional<SubImage> depth{};
    XrCompositionLayerDepthInfoKHR depth_range{};
};

/// Refuses what the specification does.
Layers read_layers(Host& host, const XrFrameEndInfo& frame);

/// Metres to what is in the middle of the depth image. Waits for the GPU.
double read_middle_depth(const gpu::Device& device, const Layers& layers);

}  // namespace vergence::openxr_runtime

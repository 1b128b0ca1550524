// What can be chosen about drawing, and what is measured. Free of any graphics API.
#pragma once

#include <cstdint>

#include <vergence/math/units.hpp>

namespace vergence {

enum class StereoMode : std::uint8_t {
    automatic,  ///< The fastest for the GPU.
    instanced,  ///< One wide image; every instance is drawn once for each view.
    multiview,  ///< A layer for each view, through `VK_KHR_multiview`.
    two_pass,   ///< A pass for each view: the reference for the other two.
};

struct RenderSettings {
    StereoMode stereo = StereoMode::automatic;
    /// 1, 2, 4 or 8. A GPU that lacks that count uses the highest below it.
    std::uint32_t msaa = 4;
    bool mask = true;  ///< Skips the pixels that the lenses hide.
    bool shadows = true;
    bool culling = true;
    bool occlusion = true;
    /// Shades the rim of each view more coarsely. It stays off on a GPU that cannot.
    bool foveation = false;
    /// How far, in pixels, a simpler mesh may stray from the full one, or twice that at one vertex
    /// in 200. Zero always draws the full.
    float lod_error = 0.5F;
    /// Large assets that join a scene after its first frame go to the GPU in the background, and
    /// appear when ready. Without this the frame waits for them, so pictures repeat exactly.
    bool streaming = true;

    friend bool operator==(const RenderSettings&, const RenderSettings&) = default;
};

/// What the GPU counts arrives two frames late, or with `Renderer::wait_idle`.
struct RenderStats {
    std::uint32_t draws = 0;             ///< Vulkan draw calls. One can cover many meshes.
    std::uint64_t triangles = 0;         ///< Summed over the views and shadows.
    std::uint64_t hidden_triangles = 0;  ///< Left out of `triangles` by occlusion culling.
    Duration gpu_time{};
    bool is_streaming = false;  ///< Some assets were not ready, and were left out.
};

}  // namespace vergence

// Bins the lights once, in the world around the head, for all views. See lighting.glsl.
#pragma once

#include <vergence/stereo/view_volume.hpp>

#include "render/shader_data.hpp"
#include "scene/scene_data.hpp"

namespace vergence::render {

/// Of more lights than this in view, the ones that are brightest at the head are kept.
inline constexpr std::size_t max_lights_in_view = 1024;

class LightBins {
public:
    void update(const SceneData& scene, const Point<World>& head,
                std::span<const ViewVolume> views);

    const std::vector<LightData>& lights() const { return lights_; }
    const std::vector<std::uint32_t>& slab_bits() const { return slab_bits_; }
    std::uint32_t words_per_slab() const {
        return static_cast<std::uint32_t>((lights_.size() + 31) / 32);
    }

private:
    void fill_slabs();

    std::vector<LightData> lights_;
    std::vector<std::uint32_t> slab_bits_;
};

}  // namespace vergence::render

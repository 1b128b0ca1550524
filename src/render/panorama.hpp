// The light from all around, as an equirectangular picture that can be sampled at any blur.
#pragma once

#include <array>
#include <vector>

#include <vergence/image/image.hpp>

namespace vergence::render {

/// A clear day, with no sun in it.
HdrImage built_in_sky();

class Panorama {
public:
    /// The picture must outlive this.
    explicit Panorama(const HdrImage& picture);

    /// The mean over about `solid_angle` steradians around a unit direction in world axes.
    Vec3 sample(const Vec3& direction, float solid_angle) const;

    /// What a white matte surface with normal (x, y, z) gives off is the sum of these times
    /// 1, x, y, z, xy, yz, zx, 3zz - 1 and xx - yy.
    std::array<Vec4, 9> matte_harmonics() const;

private:
    const HdrImage& level(std::size_t index) const {
        return index == 0 ? picture_ : halves_[index - 1];
    }

    const HdrImage& picture_;
    std::vector<HdrImage> halves_;
};

}  // namespace vergence::render

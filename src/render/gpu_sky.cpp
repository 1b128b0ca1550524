#include "render/gpu_sky.hpp"

#include <algorithm>
#include <bit>

#include <vergence/core/parallel.hpp>
#include <vergence/math/rotations.hpp>

#include "core/fail.hpp"
#include "render/ggx.hpp"
#include "render/panorama.hpp"

namespace vergence::render {
namespace {

// Level n is for a roughness of n / 5.
constexpr std::uint32_t reflection_levels = 6;
constexpr VkFormat shared_exponent_format = VK_FORMAT_E5B9G9R9_UFLOAT_PACK32;

// Three 9-bit numbers, each times 2^(exponent - 24).
std::uint32_t to_shared_exponent(Vec3 light) {
    for (int i = 0; i < 3; ++i) light[i] = light[i] > 0 ? std::min(light[i], 65000.0F) : 0;
    int exponent = 0;
    std::frexp(std::max({light.x, light.y, light.z, 0x1p-16F}) * 1.002F, &exponent);
    const auto part = [&](float x) {
        return static_cast<std::uint32_t>(std::lround(std::ldexp(x, 9 - exponent)));
    };
    return part(light.x) | part(light.y) << 9 | part(light.z) << 18 |
           static_cast<std::uint32_t>(exponent + 15) << 27;
}

// Vulkan's cube faces, with `s` and `t` from -1 to 1.
Vec3 cube_direction(std::size_t face, float s, float t) {
    const std::array<Vec3, 6> faces{
        {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
    return normalize(faces[face]);
}

struct LobeSample {
    Vec3 direction;  // About +Z.
    float solid_angle;
};

// Seen head on. Each sample stands for the patch of sky that its density leaves to it.
std::vector<LobeSample> lobe_samples(float roughness, std::uint32_t size) {
    if (roughness == 0) return {{{0, 0, 1}, 4 * pi<> / static_cast<float>(6 * size * size)}};
    const std::uint32_t count = roughness < 0.3F ? 32 : 96;
    std::vector<LobeSample> samples;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec3 h = ggx_half_vector(i, count, roughness);
        const Vec3 direction = h * (2 * h.z) - Vec3{0, 0, 1};
        if (direction.z > 0)
            samples.push_back(
                {direction, 4 / (ggx_density(h.z, roughness) * static_cast<float>(count))});
    }
    return samples;
}

Vec3 blurred(const Panorama& sky, const Vec3& direction, const std::vector<LobeSample>& samples) {
    const Vec3 side = perpendicular_to(direction);
    const Mat3 lobe_to_world = Mat3::from_rows(side, cross(direction, side), direction);
    Vec4 sum;
    for (const LobeSample& sample : samples) {
        sum += extend(sky.sample(sample.direction * lobe_to_world, sample.solid_angle), 1) *
               sample.direction.z;
    }
    return sum.xyz() / sum.w;
}

void stage_cube(Staging& staging, SampledImage& cube, const Panorama& sky, std::uint32_t size,
                std::uint32_t levels) {
    auto* texels = reinterpret_cast<std::uint32_t*>(staging.make(
        cube,
        {.format = shared_exponent_format, .size = {size, size}, .layers = 6, .levels = levels},
        levels));
    for (std::uint32_t level = 0; level < levels; ++level, size /= 2) {
        const auto samples =
            lobe_samples(static_cast<float>(level) / (reflection_levels - 1), size);
        const auto centered = [&](std::size_t i) {
            return static_cast<float>(2 * (i % size) + 1) / static_cast<float>(size) - 1;
        };
        const std::size_t count = std::size_t{6} * size * size;
        parallel_for(count, 8192, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) {
                const Vec3 direction =
                    cube_direction(i / size / size, centered(i), centered(i / size));
                texels[i] = to_shared_exponent(blurred(sky, direction, samples));
            }
        });
        texels += count;
    }
}

}  // namespace

GpuSky::GpuSky(std::shared_ptr<const HdrImage> source) : source_(std::move(source)) {
    if (source_ && (source_->pixels.empty() ||
                    source_->pixels.size() != std::size_t{source_->width} * source_->height)) {
        fail(ErrorCode::bad_argument, "the sky needs an image with width x height pixels");
    }
}

std::uint32_t GpuSky::background_size() const {
    return std::clamp(std::bit_ceil(source_ ? source_->width / 3 : 0), 32U, 1024U);
}

std::size_t GpuSky::bytes() const {
    // Filtering takes far longer than copying, so even a small sky counts as large.
    return std::max<std::size_t>(24 * background_size() * background_size(), 1 << 20);
}

void GpuSky::stage(Staging& staging) {
    const HdrImage built_in = source_ ? HdrImage{} : built_in_sky();
    const Panorama sky(source_ ? *source_ : built_in);
    stage_cube(staging, background_, sky, background_size(), 1);
    stage_cube(staging, reflections_, sky, std::min(background_size(), 256U), reflection_levels);
    matte_harmonics_ = sky.matte_harmonics();
}

}  // namespace vergence::render

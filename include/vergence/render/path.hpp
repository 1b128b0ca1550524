// A render path: the ordered list of passes that make a frame.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include <vergence/image/color.hpp>

namespace vergence {

enum class PassScope : std::uint8_t {
    stereo,  ///< Drawn for every view. Neighbouring stereo passes share one Vulkan render pass.
    shared,  ///< Run once, outside any render pass.
};

enum class BuiltInPass : std::uint8_t {
    shadows,  ///< Shared.
    hidden_area,
    opaque,
    occlusion,  ///< Shared. It tests against what `opaque` drew, and needs `revealed` after it.
    revealed,
    sky,
    outlines,
    blended,
    particles,
    lines,
    vignette,  ///< And the fade.
};

/// A compiled effect, as `vergence_add_effect` in CMake makes them.
struct EffectShader {
    std::span<const std::uint32_t> fragment;
    /// It may sample its own view's picture so far, which costs a copy of that.
    bool reads_picture = false;
};

/// Runs for each pixel that the lens shows, and is blended over the picture by its alpha.
struct Effect {
    const EffectShader* shader = nullptr;  ///< Must outlive the renderer.
    Color color{};
    Vec4 parameters{};
};

/// See `interop/vulkan.hpp`.
struct VulkanPassContext;
using VulkanPass = std::function<void(const VulkanPassContext&)>;

struct Pass {
    std::string name{};
    PassScope scope = PassScope::stereo;
    std::variant<BuiltInPass, Effect, VulkanPass> work{};
};

using RenderPath = std::vector<Pass>;

/// The default: every built-in pass, in the order of `BuiltInPass` and named as there.
RenderPath forward_path();

}  // namespace vergence

// Keyframe animation of a prefab's nodes.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <vergence/math/units.hpp>

namespace vergence {

class Scene;
struct PrefabInstance;

enum class AnimatedProperty : std::uint8_t { position, rotation, scale, morph_weights };
enum class Interpolation : std::uint8_t { step, linear, cubic_spline };

inline constexpr std::size_t max_morph_targets = 1024;

/// One property of one node over time. Channels may share their arrays.
struct AnimationChannel {
    std::uint32_t node = 0;  ///< An index into the prefab's nodes.
    AnimatedProperty property = AnimatedProperty::position;
    Interpolation interpolation = Interpolation::linear;
    /// In seconds, never decreasing. There is at least one.
    std::shared_ptr<const std::vector<float>> times{};
    /// For each time: x y z, a unit quaternion's x y z w, or a weight for each morph target. A
    /// cubic spline has three of those for each time: the slope before, the value and the slope
    /// after.
    std::shared_ptr<const std::vector<float>> values{};
};

struct AnimationClip {
    std::string name{};
    Duration duration{};
    /// It plays fastest when the channels of each node are together.
    std::vector<AnimationChannel> channels{};
};

enum class Playback : std::uint8_t {
    loop,
    once,  ///< Holds the first pose before the start, and the last after the end.
};

/// The instance's first clip of that name. Throws `bad_argument`, listing the names there are.
const AnimationClip& find_animation(const PrefabInstance& instance, std::string_view name);

/// Poses the instance as `clip` has it at `time`. What the clip does not animate stays as it is,
/// and nodes that have been removed are skipped. Allocates nothing.
///
/// A `weight` below 1 moves only that share of the way from the present pose, so playing one clip
/// in full and then another in part fades between them.
void animate(Scene& scene, const PrefabInstance& instance, const AnimationClip& clip, Duration time,
             Playback playback = Playback::loop, float weight = 1);

}  // namespace vergence

#include <vergence/scene/animation.hpp>

#include <algorithm>

#include <vergence/scene/prefab.hpp>

#include "core/fail.hpp"

namespace vergence {
namespace {

/// Where a time falls among a channel's keys.
struct KeySpan {
    std::size_t before = 0, after = 0;
    float share = 0;    ///< Of the way from one to the other.
    float seconds = 0;  ///< Between them.
};

KeySpan find_keys(const std::vector<float>& times, float time) {
    const auto after =
        static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    if (after == 0) return {};
    if (after == times.size()) return {after - 1, after - 1};
    const float seconds = times[after] - times[after - 1];
    return {after - 1, after, (time - times[after - 1]) / seconds, seconds};
}

/// How many numbers the property has.
std::size_t checked_width(const AnimationChannel& channel) {
    const std::size_t keys = channel.times ? channel.times->size() : 0;
    const std::size_t rows = channel.interpolation == Interpolation::cubic_spline ? 3 * keys : keys;
    const std::size_t numbers = channel.values ? channel.values->size() : 0;
    std::size_t width = channel.property == AnimatedProperty::rotation ? 4 : 3;
    if (channel.property == AnimatedProperty::morph_weights && rows != 0) width = numbers / rows;
    if (numbers == 0 || numbers != width * rows || width > max_morph_targets) {
        fail(ErrorCode::bad_argument,
             "an animation channel has {} times, which its {} values do not fit", keys, numbers);
    }
    return width;
}

void sample_numbers(const AnimationChannel& channel, const KeySpan& keys, std::span<float> result) {
    const float* values = channel.values->data();
    const std::size_t width = result.size();
    const float t = channel.interpolation == Interpolation::step ? 0 : keys.share;
    if (channel.interpolation != Interpolation::cubic_spline) {
        const float *from = values + keys.before * width, *to = values + keys.after * width;
        for (std::size_t i = 0; i < width; ++i) result[i] = from[i] + (to[i] - from[i]) * t;
        return;
    }
    // Hermite's basis. The slopes are per second, so they are scaled to the span.
    const float* from = values + (3 * keys.before + 1) * width;
    const float* to = values + (3 * keys.after + 1) * width;
    const float *leaving = from + width, *arriving = to - width;
    const float ease = t * t * (3 - 2 * t), bend = t * (1 - t) * keys.seconds;
    for (std::size_t i = 0; i < width; ++i) {
        result[i] =
            from[i] + (to[i] - from[i]) * ease + (leaving[i] * (1 - t) - arriving[i] * t) * bend;
    }
}

Vec3 sample_vector(const AnimationChannel& channel, const KeySpan& keys) {
    float v[3];
    sample_numbers(channel, keys, v);
    return {v[0], v[1], v[2]};
}

Quat sample_rotation(const AnimationChannel& channel, const KeySpan& keys) {
    const auto quaternion_at = [](const float* v) { return Quat{v[0], v[1], v[2], v[3]}; };
    if (channel.interpolation == Interpolation::linear) {
        const Quat from = quaternion_at(channel.values->data() + 4 * keys.before);
        const Quat to = quaternion_at(channel.values->data() + 4 * keys.after);
        // Between keys under 7 degrees apart, a straight line is within 0.001 degrees of the arc.
        if (dot(from.xyzw(), to.xyzw()) < 0.998F) return slerp(from, to, keys.share);
    }
    float v[4];
    sample_numbers(channel, keys, v);
    return normalize(quaternion_at(v));
}

void animate_morph_weights(Scene& scene, Node node, const AnimationChannel& channel,
                           const KeySpan& keys, float weight) {
    std::array<float, max_morph_targets> storage;
    const std::span<float> weights(storage.data(), checked_width(channel));
    sample_numbers(channel, keys, weights);
    if (weight != 1) {
        const std::span<const float> present = scene.morph_weights(node);
        for (std::size_t i = 0; i < weights.size(); ++i) {
            weights[i] = std::lerp(i < present.size() ? present[i] : 0.0F, weights[i], weight);
        }
    }
    scene.set_morph_weights(node, weights);
}

/// Plays channels at one time, and searches again only when a channel has other times than the
/// last.
struct Player {
    Scene& scene;
    float time;
    float weight;
    const std::vector<float>* searched = nullptr;
    KeySpan keys{};

    void play(Node node, std::span<const AnimationChannel> channels) {
        const Placement<Model, Parent> present = scene.placement(node);
        Placement<Model, Parent> next = present;
        for (const AnimationChannel& channel : channels) {
            checked_width(channel);
            if (searched != channel.times.get()) keys = find_keys(*channel.times, time);
            searched = channel.times.get();
            switch (channel.property) {
                case AnimatedProperty::position:
                    next.position = Point<Parent>(sample_vector(channel, keys));
                    break;
                case AnimatedProperty::rotation:
                    next.rotation = sample_rotation(channel, keys);
                    break;
                case AnimatedProperty::scale:
                    next.scale = sample_vector(channel, keys);
                    break;
                case AnimatedProperty::morph_weights:
                    animate_morph_weights(scene, node, channel, keys, weight);
                    break;
            }
        }
        if (next == present) return;
        if (weight != 1) {
            next = {lerp(present.position, next.position, weight),
                    slerp(present.rotation, next.rotation, weight),
                    lerp(present.scale, next.scale, weight)};
        }
        scene.set_placement(node, next);
    }
};

}  // namespace

const AnimationClip& find_animation(const PrefabInstance& instance, std::string_view name) {
    std::string names;
    for (const auto& clip : instance.animations) {
        if (clip->name == name) return *clip;
        names += fmt::format("{}'{}'", names.empty() ? "" : ", ", clip->name);
    }
    fail(ErrorCode::bad_argument, "there is no animation '{}'; the model has {}", name,
         names.empty() ? "none" : names);
}

void animate(Scene& scene, const PrefabInstance& instance, const AnimationClip& clip, Duration time,
             Playback playback, float weight) {
    if (!scene.contains(instance.root)) {
        fail(ErrorCode::stale_handle, "cannot animate an instance that is not in the scene");
    }
    if (!scalar::is_finite(time.seconds()) || !(weight >= 0 && weight <= 1)) {
        fail(ErrorCode::bad_argument, "an animation needs a finite time and a weight from 0 to 1");
    }
    if (playback == Playback::loop && clip.duration > seconds(0)) {
        time -= clip.duration * std::floor(time / clip.duration);
    }
    Player player{scene, static_cast<float>(time.seconds()), weight};
    for (auto first = clip.channels.begin(); first != clip.channels.end();) {
        const std::uint32_t index = first->node;
        const auto last = std::find_if(first, clip.channels.end(),
                                       [&](const auto& channel) { return channel.node != index; });
        if (index >= instance.nodes.size()) {
            fail(ErrorCode::bad_argument, "the clip '{}' moves node {} of an instance that has {}",
                 clip.name, index, instance.nodes.size());
        }
        if (scene.contains(instance.nodes[index]))
            player.play(instance.nodes[index], {first, last});
        first = last;
    }
}

}  // namespace vergence

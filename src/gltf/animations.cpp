#include "gltf/animations.hpp"

#include <algorithm>
#include <tuple>

namespace vergence::gltf {
namespace {

using SharedNumbers = std::shared_ptr<const std::vector<float>>;

/// Nothing for a path that an extension brings.
std::optional<AnimatedProperty> property_at(std::string_view path) {
    if (path == "translation") return AnimatedProperty::position;
    if (path == "rotation") return AnimatedProperty::rotation;
    if (path == "scale") return AnimatedProperty::scale;
    if (path == "weights") return AnimatedProperty::morph_weights;
    return std::nullopt;
}

std::size_t components_of(AnimatedProperty property) {
    if (property == AnimatedProperty::morph_weights) return 1;
    return property == AnimatedProperty::rotation ? 4 : 3;
}

/// A spline's slopes are converted too, but its rotations are normalised only once sampled.
void convert_keys(std::vector<float>& numbers, AnimatedProperty property, bool is_spline) {
    if (property == AnimatedProperty::morph_weights) return;
    for (std::size_t i = 0; i < numbers.size(); i += components_of(property)) {
        float* key = &numbers[i];
        Vec3 vector{key[0], key[1], key[2]};
        if (property == AnimatedProperty::rotation) {
            Quat rotation = to_house_axes.rotation(Quat::from_xyzw(extend(vector, key[3])));
            if (!is_spline) rotation = normalize(rotation);
            vector = rotation.xyz();
            key[3] = rotation.w;
        } else {
            vector = property == AnimatedProperty::scale ? to_house_axes.scale(vector)
                                                         : to_house_axes.point(vector);
        }
        for (int axis = 0; axis < 3; ++axis) key[axis] = vector[axis];
    }
}

class ClipReader {
public:
    ClipReader(Document& document, std::span<const AddedNode> nodes, const Prefab& prefab)
        : document_(document), nodes_(nodes), prefab_(prefab) {}

    AnimationClip read(const Element& source) {
        AnimationClip clip{.name = std::string(source["name"].text())};
        std::vector<Curve> curves;
        for (const Element& sampler : source.at("samplers").items()) {
            constexpr Interpolation kinds[] = {Interpolation::linear, Interpolation::step,
                                               Interpolation::cubic_spline};
            curves.push_back(
                {kinds[sampler["interpolation"].choice({"LINEAR", "STEP", "CUBICSPLINE"})],
                 times(sampler.at("input")), sampler.at("output")});
            clip.duration = std::max(clip.duration, seconds(curves.back().times->back()));
        }
        for (const Element& channel : source.at("channels").items()) {
            add_channel(channel.at("target"),
                        curves[channel.at("sampler").index(curves.size(), "samplers")], clip);
        }
        std::ranges::sort(clip.channels, {}, &AnimationChannel::node);
        return clip;
    }

private:
    struct Curve {
        Interpolation interpolation;
        SharedNumbers times;
        Element output;
    };

    void add_channel(const Element& target, const Curve& curve, AnimationClip& clip) {
        const std::optional<AnimatedProperty> property = property_at(target.at("path").text());
        if (!property || !target["node"]) return;
        const AddedNode& node = nodes_[target["node"].index(nodes_.size(), "nodes")];
        if (node.first == no_part) return;
        const bool is_morph = property == AnimatedProperty::morph_weights;
        const std::uint32_t end = is_morph ? node.end : node.first + 1;
        document_.reserve((end - node.first) * sizeof(AnimationChannel), target);
        for (std::uint32_t index = node.first; index != end; ++index) {
            const std::size_t width = is_morph ? prefab_.nodes[index].morph_weights.size() : 1;
            if (width == 0) continue;
            clip.channels.push_back({index, *property, curve.interpolation, curve.times,
                                     values(curve, *property, width)});
        }
    }

    std::vector<float> read_all(const Element& index, std::size_t components) {
        const Accessor& accessor = document_.accessor(index).expect(components, index);
        document_.reserve(accessor.count * components * sizeof(float), index);
        std::vector<float> numbers(accessor.count * components);
        accessor.read_floats(numbers.data(), components);
        return numbers;
    }

    SharedNumbers times(const Element& input) {
        SharedNumbers& shared = times_[input.whole_number()];
        if (shared) return shared;
        std::vector<float> numbers = read_all(input, 1);
        if (numbers.empty() || !std::ranges::is_sorted(numbers)) {
            input.invalid("it must have times, and they must not go back");
        }
        return shared = std::make_shared<const std::vector<float>>(std::move(numbers));
    }

    SharedNumbers values(const Curve& curve, AnimatedProperty property, std::size_t width) {
        const bool is_spline = curve.interpolation == Interpolation::cubic_spline;
        const std::size_t needed = curve.times->size() * width * (is_spline ? 3 : 1);
        if (const std::size_t count = document_.accessor(curve.output).count; count != needed) {
            curve.output.invalid("it has {} elements, but its {} times need {}", count,
                                 curve.times->size(), needed);
        }
        SharedNumbers& shared = values_[{curve.output.whole_number(), property, is_spline}];
        if (shared) return shared;
        std::vector<float> numbers = read_all(curve.output, components_of(property));
        convert_keys(numbers, property, is_spline);
        return shared = std::make_shared<const std::vector<float>>(std::move(numbers));
    }

    Document& document_;
    std::span<const AddedNode> nodes_;
    const Prefab& prefab_;
    std::map<std::size_t, SharedNumbers> times_;
    std::map<std::tuple<std::size_t, AnimatedProperty, bool>, SharedNumbers> values_;
};

}  // namespace

void add_animations(Document& document, std::span<const AddedNode> nodes, Prefab& prefab) {
    ClipReader reader(document, nodes, prefab);
    for (const Element& animation : document.root()["animations"].items()) {
        prefab.animations.push_back(std::make_shared<const AnimationClip>(reader.read(animation)));
    }
}

}  // namespace vergence::gltf

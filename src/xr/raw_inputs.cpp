#include "xr/raw_inputs.hpp"

#include <algorithm>

#include "core/fail.hpp"
#include "xr/profiles.hpp"

namespace vergence {
namespace {

struct LiveBinding {
    std::uint32_t action;
    std::uint32_t priority;
    std::string_view path;
    InputPath input;
};

std::vector<LiveBinding> live_bindings(const Actions& declared,
                                       const std::vector<bool>& active_sets, const Frame& reading) {
    std::vector<LiveBinding> live;
    for (std::uint32_t index = 0; index < declared.all().size(); ++index) {
        const DeclaredAction& action = declared.all()[index];
        if (!active_sets[action.set.index] || action.type == ActionType::haptic) continue;
        for (const Binding& binding : action.bindings) {
            if (binding.profile != reading.profiles.left &&
                binding.profile != reading.profiles.right) {
                continue;
            }
            const InputPath input = *parse_input_path(binding.path);
            const auto hand = input.hand();
            if (hand && binding.profile == reading.profiles[*hand] &&
                reading.hands[*hand].grip.is_valid()) {
                live.push_back(
                    {index, declared.sets()[action.set.index].priority, binding.path, input});
            }
        }
    }
    return live;
}

}  // namespace

void RawInputs::set(std::string_view path, Vec2 value) {
    const auto input = parse_input_path(path);
    if (!input || input->is_output || input->is_pose()) {
        fail(ErrorCode::bad_argument,
             "'{}' is not a button or axis: those look like /user/hand/right/input/trigger", path);
    }
    Source& source = sources_[std::string(input->source)];
    if (input->component.empty()) {
        source.value = input->is_two_dimensional() ? value : Vec2{value.x, 0};
    } else if (input->component == "value" || input->component == "x") {
        source.value.x = value.x;
    } else if (input->component == "y") {
        source.value.y = value.x;
    } else if (input->component == "click" && !input->is_two_dimensional()) {
        source.value.x = value.x;
    } else {
        source.components[std::string(input->component)] = value.x;
    }
}

Vec2 RawInputs::read(std::string_view path, ActionType type) const {
    const auto input = parse_input_path(path);
    const auto found = input ? sources_.find(input->source) : sources_.end();
    if (found == sources_.end()) return {};
    const Source& source = found->second;
    if (type == ActionType::axis2d) return source.value;

    std::string_view component = input->component;
    if (component.empty() && input->is_two_dimensional()) component = "click";
    float value = 0;
    if (const auto own = source.components.find(component); own != source.components.end()) {
        value = own->second;
    } else if (component == "touch") {
        value = source.value == Vec2{} ? 0 : 1;
    } else if (component == "y") {
        value = source.value.y;
    } else if (component == "x" || !input->is_two_dimensional()) {
        value = source.value.x;
    }
    if (type == ActionType::button || component == "click") value = value >= 0.5F ? 1 : 0;
    return {value, 0};
}

ActionType read_as(const DeclaredAction& action) {
    return action.type == ActionType::button && action.threshold > 0 ? ActionType::value
                                                                     : action.type;
}

void apply_bindings(const Actions& declared, const std::vector<bool>& active_sets,
                    const RawInputs& inputs, Frame& reading) {
    const auto live = live_bindings(declared, active_sets, reading);
    for (const LiveBinding& binding : live) {
        const DeclaredAction& action = declared.all()[binding.action];
        const Hand hand = *binding.input.hand();
        if (action.type == ActionType::pose) {
            const PoseAction followed =
                binding.input.identifier == "aim" ? actions::aim : actions::grip;
            for (ActionPose& pose : reading.poses) {
                if (pose.action.index == binding.action)
                    pose.hands[hand] = reading.input(followed, hand);
            }
            continue;
        }
        const bool is_hidden = std::ranges::any_of(live, [&](const LiveBinding& other) {
            return other.priority > binding.priority && other.input.source == binding.input.source;
        });
        if (is_hidden) continue;
        ActionState<Vec2>& state = reading.actions[binding.action].hands[hand];
        const Vec2 value = inputs.read(binding.path, read_as(action));
        state.active = true;
        if (length(value) > length(state.value)) state.value = value;
    }
}

}  // namespace vergence

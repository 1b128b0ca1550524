#include "xr/raw_inputs.hpp"

#include <algorithm>
#include <utility>

#include "core/fail.hpp"
#include "xr/profiles.hpp"

namespace vergence {

void RawInputs::set(std::string_view path, Vec2 value) {
    const auto input = parse_input_path(path);
    if (!input || input->is_output || input->is_pose()) {
        fail(ErrorCode::bad_argument,
             "'{}' is not a button or axis: those look like /user/hand/right/input/trigger", path);
    }
    ++revision_;
    Source& source = sources_[std::string(input->source)];
    if (input->component.empty()) {
        source.value = input->is_two_dimensional() ? value : Vec2{value.x, 0};
    } else if (input->component == "value" || input->component == "x" ||
               (input->component == "click" && !input->is_two_dimensional())) {
        source.value.x = value.x;
    } else if (input->component == "y") {
        source.value.y = value.x;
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

void BoundInputs::resolve(const Actions& declared) {
    live_.clear();
    std::map<std::string_view, std::uint32_t> highest;
    const auto priority_of = [&](std::uint32_t action) {
        return declared.sets()[declared.all()[action].set.index].priority;
    };
    for (std::uint32_t index = 0; index < declared.all().size(); ++index) {
        const DeclaredAction& action = declared.all()[index];
        if (!active_sets_[action.set.index] || action.type == ActionType::haptic) continue;
        for (const Binding& binding : action.bindings) {
            const InputPath input = *parse_input_path(binding.path);
            const auto hand = input.hand();
            if (!hand || binding.profile != profiles_[*hand]) continue;
            const PoseAction followed = action.type != ActionType::pose ? PoseAction{}
                                        : input.identifier == "aim"     ? actions::aim
                                                                        : actions::grip;
            live_.push_back({index, *hand, binding.path, input.source, followed});
            highest[input.source] = std::max(highest[input.source], priority_of(index));
        }
    }
    std::erase_if(live_, [&](const Live& live) {
        return live.followed == PoseAction{} && priority_of(live.action) < highest[live.source];
    });
    revision_.reset();
}

void BoundInputs::apply(const Actions& declared, const std::vector<bool>& active_sets,
                        const RawInputs& inputs, Frame& reading) {
    if (active_sets != active_sets_ || reading.profiles != profiles_) {
        active_sets_ = active_sets;
        profiles_ = reading.profiles;
        resolve(declared);
    }
    if (std::exchange(revision_, inputs.revision()) != inputs.revision()) {
        for (Live& live : live_)
            live.value = inputs.read(live.path, read_as(declared.all()[live.action]));
    }
    for (const Live& live : live_) {
        if (!reading.hands[live.hand].grip.is_valid()) continue;
        if (live.followed == PoseAction{}) {
            ActionState<Vec2>& state = reading.actions[live.action].hands[live.hand];
            state.active = true;
            if (dot(live.value, live.value) > dot(state.value, state.value))
                state.value = live.value;
        }
        for (ActionPose& pose : reading.poses) {
            if (pose.action.index == live.action)
                pose.hands[live.hand] = reading.input(live.followed, live.hand);
        }
    }
}

}  // namespace vergence

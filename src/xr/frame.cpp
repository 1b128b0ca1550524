#include <vergence/xr/frame.hpp>

namespace vergence {
namespace {

ActionState<Vec2> stored_state(const Frame& frame, std::uint32_t index, std::optional<Hand> hand) {
    if (index >= frame.actions.size()) return {};
    return hand ? frame.actions[index].hands[*hand] : frame.actions[index].any;
}

ActionState<float> first_axis(const ActionState<Vec2>& state) {
    return {state.value.x, state.delta.x, state.active,  state.changed,
            state.down,    state.pressed, state.released};
}

}  // namespace

ActionState<float> Frame::input(ButtonAction action, std::optional<Hand> hand) const {
    return first_axis(stored_state(*this, action.index, hand));
}

ActionState<float> Frame::input(ValueAction action, std::optional<Hand> hand) const {
    return first_axis(stored_state(*this, action.index, hand));
}

ActionState<Vec2> Frame::input(Axis2dAction action, std::optional<Hand> hand) const {
    return stored_state(*this, action.index, hand);
}

Tracked<Model> Frame::input(PoseAction action, Hand hand) const {
    if (action == actions::grip) return relabel<Model>(hands[hand].grip);
    if (action == actions::aim) return relabel<Model>(hands[hand].aim);
    for (const ActionPose& pose : poses) {
        if (pose.action == action) return pose.hands[hand];
    }
    return {};
}

}  // namespace vergence

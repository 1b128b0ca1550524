#include <vergence/interact/grabber.hpp>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/fail.hpp"
#include "interact/carried.hpp"
#include "interact/subtree.hpp"

namespace vergence {
namespace {

constexpr float highlight_tick = 0.15F;
constexpr float grab_tick = 0.5F;

struct Fist {
    Node node{};
    Grabbable grabbable{};
    bool was_lost = false;
    Point<Model> on_handle{};
    Point<Grip> in_grip{};
};

Hand other_than(Hand hand) {
    return hand == Hand::left ? Hand::right : Hand::left;
}

}  // namespace

struct Grabber::State {
    State(Rig& user, Runtime& source, const GrabSettings& given)
        : rig(user), scene(user.scene()), runtime(source), settings(given) {}

    auto find_carried(Node node) { return std::ranges::find(carried, node, &Carried::node); }
    bool has_body(Node node) const {
        return settings.physics != nullptr && settings.physics->has_body(node);
    }
    void take(Hand hand, const GrabTarget& target);
    void let_go(Hand hand, bool throws);
    void follow_hands(const Frame& frame);
    bool is_any_pressed(const Frame& frame) const;
    void show_highlights(const PerHand<Node>& wanted);

    Rig& rig;
    Scene& scene;
    Runtime& runtime;
    GrabSettings settings;
    std::vector<GrabItem> items;
    std::unordered_map<std::uint32_t, std::size_t> place_of_node_index;
    std::vector<ButtonAction> actions_in_use;
    PerHand<Fist> fists;
    std::vector<Carried> carried;
    PerHand<Node> highlighted;
    std::vector<GrabEvent> events;
    std::vector<GrabEvent> coming_events;
};

void Grabber::State::take(Hand hand, const GrabTarget& target) {
    const auto& [node, box, grabbable] = target.item;
    const bool is_for_one = grabbable.is_handle || grabbable.second_hand == SecondHand::takes;
    if (is_for_one && fists[other_than(hand)].node == node) let_go(other_than(hand), false);
    const Pose<Grip, World> grip = rig.grip(hand);
    fists[hand] = {.node = node,
                   .grabbable = grabbable,
                   .on_handle = target.point * inverse(scene.model_to_world(node)),
                   .in_grip = target.point * inverse(grip)};
    coming_events.push_back({GrabEventType::grabbed, hand, node});
    if (grabbable.is_handle) return;
    if (const auto shared = find_carried(node); shared != carried.end()) {
        shared->set_holding(hand, true);
    } else {
        carried.emplace_back(rig, hand, target);
    }
}

void Grabber::State::let_go(Hand hand, bool throws) {
    const Node node = std::exchange(fists[hand], {}).node;
    if (!node) return;
    GrabEvent& event = coming_events.emplace_back(GrabEvent{GrabEventType::released, hand, node});
    const auto thing = find_carried(node);
    if (thing == carried.end()) return;
    if (scene.contains(node) && fists[other_than(hand)].node == node) {
        thing->set_holding(hand, false);
        return;
    }
    if (throws) event.motion = thing->thrown();
    if (scene.contains(node)) thing->put_back();
    carried.erase(thing);
    if (!has_body(node)) return;
    settings.physics->set_held(node, false);
    settings.physics->set_motion(node, event.motion);
}

void Grabber::State::follow_hands(const Frame& frame) {
    PerHand<bool> opens;
    for (const Hand hand : both_hands) {
        Fist& fist = fists[hand];
        if (!fist.node) continue;
        const ActionState<float> button = frame.input(fist.grabbable.action, hand);
        const bool is_lost = !button.active || !frame.hands[hand].grip.is_valid();
        opens[hand] = button.active && !button.down;
        // A hand that opened out of sight drops the thing where it was last seen.
        const bool is_unseen = std::exchange(fist.was_lost, is_lost) || is_lost;
        if (!scene.contains(fist.node) || (opens[hand] && is_unseen)) let_go(hand, false);
    }
    for (Carried& thing : carried) thing.follow_hands(frame);
    for (const Hand hand : both_hands) {
        if (opens[hand]) let_go(hand, true);
    }
}

bool Grabber::State::is_any_pressed(const Frame& frame) const {
    return std::ranges::any_of(actions_in_use, [&](ButtonAction action) {
        return frame.input(action, Hand::left).pressed || frame.input(action, Hand::right).pressed;
    });
}

void Grabber::State::show_highlights(const PerHand<Node>& wanted) {
    if (wanted == highlighted) return;
    for (const Hand hand : both_hands) {
        if (scene.contains(highlighted[hand])) scene.set_highlight(highlighted[hand], std::nullopt);
    }
    highlighted = wanted;
    for (const Hand hand : both_hands) {
        if (wanted[hand]) scene.set_highlight(wanted[hand], settings.highlight);
    }
}

Grabber::Grabber(Rig& rig, Runtime& runtime, const GrabSettings& settings)
    : state_(std::make_unique<State>(rig, runtime, settings)) {
    if (!(settings.near_reach >= 0 && settings.far_reach >= 0 && settings.haptics >= 0 &&
          settings.haptics <= 1 && scalar::is_finite(settings.near_reach + settings.far_reach))) {
        fail(ErrorCode::bad_argument,
             "the grabber's reaches must be finite and 0 or more, and its haptics from 0 to 1");
    }
}

Grabber::~Grabber() {
    for (const Hand hand : both_hands) release(hand);
    state_->show_highlights({});
}

void Grabber::add(Node node, const Grabbable& grabbable) {
    State& state = *state_;
    const GrabItem item{node, own_bounds(state.scene, node), grabbable};
    remove(node);
    // A slot is reused along with its node's index, so removed nodes do not pile up.
    const auto [place, is_new] = state.place_of_node_index.emplace(node.index, state.items.size());
    if (is_new) state.items.emplace_back();
    state.items[place->second] = item;
    if (std::ranges::count(state.actions_in_use, grabbable.action) == 0) {
        state.actions_in_use.push_back(grabbable.action);
    }
}

void Grabber::remove(Node node) {
    State& state = *state_;
    for (const Hand hand : both_hands) {
        if (held(hand) == node) release(hand);
    }
    const auto place = state.place_of_node_index.find(node.index);
    if (place != state.place_of_node_index.end() && state.items[place->second].node == node) {
        state.items[place->second] = {};
    }
}

void Grabber::update(const Frame& frame) {
    State& state = *state_;
    if (state.rig.time() != frame.time) {
        fail(ErrorCode::out_of_order, "call rig.update(frame) before grabber.update(frame)");
    }
    state.follow_hands(frame);
    PerHand<Node> to_highlight;
    if (state.settings.highlight || state.is_any_pressed(frame)) {
        const PerHand<GrabTarget> targets = find_targets(
            state.items, state.rig, {held(Hand::left), held(Hand::right)}, state.settings);
        for (const Hand hand : both_hands) {
            const GrabItem& item = targets[hand].item;
            if (!item.node) continue;
            if (frame.input(item.grabbable.action, hand).pressed) {
                state.take(hand, targets[hand]);
                tick(hand, grab_tick);
            } else if (state.settings.highlight) {
                to_highlight[hand] = item.node;
                if (item.node != highlighted(hand)) tick(hand, highlight_tick);
            }
        }
    }
    state.show_highlights(to_highlight);
    for (const Carried& thing : state.carried) {
        if (state.has_body(thing.node())) state.settings.physics->set_held(thing.node(), true);
    }
    state.events.swap(state.coming_events);
    state.coming_events.clear();
}

void Grabber::release(Hand hand) {
    state_->let_go(hand, false);
}

Node Grabber::held(Hand hand) const {
    return state_->fists[hand].node;
}

Node Grabber::highlighted(Hand hand) const {
    return state_->highlighted[hand];
}

std::optional<Handhold> Grabber::handhold(Node handle) const {
    for (const Hand hand : both_hands) {
        const Fist& fist = state_->fists[hand];
        if (!handle || fist.node != handle || fist.was_lost) continue;
        const Pose<Grip, World> grip = state_->rig.grip(hand);
        return Handhold{hand, fist.on_handle, fist.in_grip * grip};
    }
    return std::nullopt;
}

std::span<const GrabEvent> Grabber::events() const {
    return state_->events;
}

Rig& Grabber::rig() const {
    return state_->rig;
}

void Grabber::tick(Hand hand, float strength) const {
    const float amplitude = strength * state_->settings.haptics;
    if (amplitude > 0) {
        state_->runtime.vibrate(hand, {std::chrono::milliseconds(15), 0, amplitude});
    }
}

}  // namespace vergence

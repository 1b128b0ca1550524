#include <vergence/interact/hand_models.hpp>

#include <utility>

#include <vergence/xr/bare_hands.hpp>

#include "interact/hand_parts.hpp"

namespace vergence {
namespace {

struct HandModel {
    HandModel(Rig& rig, Hand hand, const Material& skin)
        : root(rig.scene().add_node({.parent = rig.nodes().grips[hand], .name = "hand model"})),
          built_in(rig.scene(), root, hand),
          from_runtime(rig.scene(), root),
          fingers(rig.scene(), root, skin) {}

    Node root;
    BuiltInController built_in;
    RuntimeController from_runtime;
    DrawnHand fingers;
    Node shown{};
    bool has_changed = false;
};

}  // namespace

struct HandModels::State {
    State(Rig& rig, Runtime& source, HandModelSettings given)
        : scene(rig.scene()),
          runtime(source),
          settings(std::move(given)),
          hands{{rig, Hand::left, settings.skin}, {rig, Hand::right, settings.skin}} {}

    Node pose_controller(const Frame& frame, Hand hand) {
        if (!frame.hands[hand].grip.is_valid() || is_bare(frame, hand)) return {};
        const ControllerModel* model =
            settings.runtime_models ? runtime.controller_model(hand) : nullptr;
        if (model != nullptr) {
            if (const Node node = hands[hand].from_runtime.follow(*model, settings.log))
                return node;
        }
        hands[hand].built_in.pose(frame);
        return hands[hand].built_in.root();
    }

    Scene& scene;
    Runtime& runtime;
    HandModelSettings settings;
    PerHand<HandModel> hands;
};

HandModels::HandModels(Rig& rig, Runtime& runtime, HandModelSettings settings)
    : state_(std::make_unique<State>(rig, runtime, std::move(settings))) {}

HandModels::~HandModels() {
    for (const Hand hand : both_hands) {
        if (state_->scene.contains(root(hand))) state_->scene.remove(root(hand));
    }
}

void HandModels::update(const Frame& frame) {
    Scene& scene = state_->scene;
    for (const Hand hand : both_hands) {
        HandModel& model = state_->hands[hand];
        const Node before = std::exchange(model.shown, state_->pose_controller(frame, hand));
        model.has_changed = model.shown != before;
        if (model.has_changed && scene.contains(before)) scene.set_enabled(before, false);
        if (model.has_changed && model.shown) scene.set_enabled(model.shown, true);

        scene.set_enabled(model.fingers.root(), frame.skeletons[hand].has_value());
        if (!frame.skeletons[hand]) continue;
        const Pose<Grip, Stage>& grip = frame.hands[hand].grip;
        model.fingers.pose(*frame.skeletons[hand], relabel<Stage, Parent>(inverse(grip)));
    }
}

Node HandModels::root(Hand hand) const {
    return state_->hands[hand].root;
}

ControllerLook HandModels::look(Hand hand) const {
    const HandModel& model = state_->hands[hand];
    return !model.shown                           ? ControllerLook::none
           : model.shown == model.built_in.root() ? ControllerLook::built_in
                                                  : ControllerLook::from_runtime;
}

Node HandModels::controller(Hand hand) const {
    return state_->hands[hand].shown;
}

bool HandModels::has_changed(Hand hand) const {
    return state_->hands[hand].has_changed;
}

}  // namespace vergence

#include <vergence/simulator/simulator.hpp>

#include <algorithm>

#include "simulator/controller_model.hpp"
#include "simulator/desktop_user.hpp"
#include "simulator/display.hpp"
#include "simulator/lens_masks.hpp"
#include "simulator/pacer.hpp"

namespace vergence {

struct Simulator::State {
    State(SimulatorOptions options, VulkanBinding* graphics, const Log& log)
        : is_scripted(!options.script.empty()),
          is_paced(options.paced),
          desktop(is_scripted ? nullptr : options.desktop),
          model(std::move(options.headset), std::move(options.script), options.head),
          display(graphics, options.depth, log) {}

    bool is_scripted;
    bool is_paced;
    const DesktopInput* desktop;
    HeadsetModel model;
    SimulatedDisplay display;
    BoundInputs bound{};
    DesktopUser user{};
    Pacer pacer{};
    PerHand<ControllerModel> controllers{simulated_controller(Hand::left),
                                         simulated_controller(Hand::right)};
    std::optional<Submission> last_submission{};
};

Simulator::Simulator(SimulatorOptions simulator, RuntimeOptions runtime_options,
                     VulkanBinding* graphics)
    : Backend(std::move(runtime_options)) {
    simulator.depth = simulator.depth && options().depth;
    mutable_info() = {.runtime = "Vergence simulator",
                      .reference_space = options().reference_space,
                      .capabilities = {.depth = simulator.depth,
                                       .visibility_mask = true,
                                       .hand_joints = true,
                                       .eye_gaze = true,
                                       .trackers = true}};
    state_ = std::make_unique<State>(std::move(simulator), graphics, options().log);
    describe_headset();
    describe();
}

Simulator::~Simulator() = default;

void Simulator::apply(const ScriptStep& step) {
    state_->model.apply(step);
}

void Simulator::move_hand(Hand hand, const Pose<Grip, Stage>& pose) {
    ScriptStep step;
    step.hands[hand] = pose;
    apply(step);
}

void Simulator::set_headset(Headset headset) {
    state_->model.set_headset(std::move(headset));
}

bool Simulator::is_finished() const {
    return state_->model.is_finished();
}

const Headset& Simulator::headset() const {
    return state_->model.headset();
}

std::span<const HapticPulse> Simulator::haptics() const {
    return state_->model.haptics();
}

const std::optional<Submission>& Simulator::last_submission() const {
    return state_->last_submission;
}

const ControllerModel* Simulator::controller_model(Hand hand) {
    if (!state_->model.offers_controller_models() || frame().state != SessionState::focused)
        return nullptr;
    pose_controller_parts(state_->controllers[hand], hand, state_->model.inputs());
    return &state_->controllers[hand];
}

void Simulator::read_frame(Frame& reading) {
    HeadsetModel& model = state_->model;
    const Duration period = seconds(1 / headset().refresh_hz);
    std::uint32_t missed = state_->is_paced ? state_->pacer.wait(period) : 0;
    // A script gives the same frames however slow the machine is.
    if (state_->is_scripted) missed = 0;
    // The user carries on from the previous refresh, so there must have been one.
    if (state_->desktop != nullptr && !model.room().views.empty()) {
        model.apply(state_->user.step(*state_->desktop, model, period * (missed + 1)));
    }
    model.advance(missed);
    model.read(reading, options().reference_space);
    if (!state_->display.set_connected(reading.state != SessionState::disconnected)) {
        reading.state = SessionState::disconnected;
    }
    state_->bound.apply(actions(), active_sets(), model.inputs(), reading);
    describe();
}

void Simulator::describe_headset() {
    const Headset& device = headset();
    RuntimeInfo& info = mutable_info();
    info.headset = device.name;
    info.recommended_view_size = device.view_size;
    info.view_configuration = device.views.size() == 1   ? ViewConfiguration::mono
                              : device.views.size() == 2 ? ViewConfiguration::stereo
                                                         : ViewConfiguration::quad;
    info.blend_mode = device.see_through ? options().blend_mode : BlendMode::opaque;
    info.masks = lens_masks(device);
    info.refresh_rate = static_cast<float>(device.refresh_hz);
    info.refresh_rates = {info.refresh_rate};
}

void Simulator::describe() {
    const HeadsetModel& model = state_->model;
    RuntimeInfo& info = mutable_info();
    if (model.room().has(EventType::mask_changed)) describe_headset();
    if (info.reference_space == ReferenceSpace::stage) info.play_area = model.play_area();
    info.capabilities.controller_models = model.offers_controller_models();
}

const ViewTargets* Simulator::acquire(const TargetShape& shape) {
    if (state_->model.connection() == Connection::crashing) return nullptr;
    return state_->display.acquire(shape);
}

void Simulator::present(const Submission& submission) {
    state_->last_submission = submission;
}

void Simulator::pulse(Hand hand, const Vibration& vibration) {
    const Binding motor{user_path(hand) + "/output/haptic", frame().profiles[hand]};
    const auto& bindings = actions().all()[vibration.action.index].bindings;
    if (!frame().hands[hand].grip.is_valid() || std::ranges::count(bindings, motor) == 0) return;
    state_->model.log_haptic(hand, seconds(vibration.duration.count()), vibration.frequency,
                             vibration.amplitude);
}

}  // namespace vergence

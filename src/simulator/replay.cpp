#include <vergence/simulator/replay.hpp>

#include <algorithm>

#include <vergence/xr/recording.hpp>

#include "core/fail.hpp"
#include "simulator/display.hpp"
#include "simulator/pacer.hpp"

namespace vergence {

struct Replay::State {
    State(const ReplayOptions& replay, RuntimeOptions runtime_options, VulkanBinding* graphics)
        : options(std::move(runtime_options)),
          is_paced(replay.paced),
          reader(replay.path, options),
          display(graphics, false, options.log) {}

    RuntimeOptions options;
    bool is_paced;
    RecordingReader reader;
    SimulatedDisplay display;
    Pacer pacer{};
    Frame frame{};
    std::size_t late_calls = 0;
    bool is_quitting = false;
};

Replay::Replay(const ReplayOptions& replay, RuntimeOptions options, VulkanBinding* graphics)
    : state_(std::make_unique<State>(replay, std::move(options), graphics)) {}

Replay::~Replay() = default;

bool Replay::is_finished() const {
    return state_->reader.turns_left() == 0;
}

const std::string& Replay::note() const {
    return state_->reader.note();
}

const RuntimeInfo& Replay::info() const {
    return state_->reader.turn().info;
}

const Actions& Replay::actions() const {
    return state_->options.actions;
}

const Frame& Replay::wait_frame() {
    Frame& frame = state_->frame;
    if (is_finished() || state_->is_quitting) {
        frame.delta = {};
        frame.missed = 0;
        frame.state = SessionState::paused;
        frame.should_render = false;
        frame.events = {{EventType::quit}};
        std::ranges::fill(frame.actions, ActionStates{});
        return frame;
    }
    state_->reader.advance();
    frame = state_->reader.turn().frame;
    state_->late_calls = 0;
    // The window is not read while this sleeps, so a long gap is shortened.
    if (state_->is_paced) state_->pacer.wait(std::min(frame.delta, seconds(1)));
    state_->display.set_connected(frame.state != SessionState::disconnected);
    return frame;
}

const ViewTargets* Replay::acquire_targets(TargetLayout layout, PixelSize view_size) {
    if (!state_->frame.should_render) {
        fail(ErrorCode::out_of_order, "call acquire_targets only if the frame should be rendered");
    }
    if (state_->reader.turn().lost_targets) return nullptr;
    return state_->display.acquire(
        {layout, view_size, static_cast<std::uint32_t>(state_->frame.views.size())});
}

void Replay::locate_late(Tracked<Head>& head, PerHand<HandState>& hands) {
    const std::vector<LatePoses>& late = state_->reader.turn().late;
    const LatePoses poses = late.empty() ? LatePoses{state_->frame.head, state_->frame.hands}
                                         : late[std::min(state_->late_calls++, late.size() - 1)];
    head = poses.head;
    hands = poses.hands;
}

const ControllerModel* Replay::controller_model(Hand hand) {
    const auto& model = state_->reader.turn().controller_models[hand];
    return model ? &*model : nullptr;
}

void Replay::request_quit() {
    state_->is_quitting = true;
}

}  // namespace vergence

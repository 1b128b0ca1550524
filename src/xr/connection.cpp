#include "xr/connection.hpp"

#include <algorithm>
#include <thread>

#include <vergence/core/platform.hpp>
#include <vergence/math/chrono.hpp>
#include <vergence/xr/backend.hpp>

#include "core/fail.hpp"
#include "xr/derive.hpp"

namespace vergence {
namespace {

constexpr Duration idle_pause = milliseconds(20);
constexpr Duration longest_lag = milliseconds(500);
constexpr Duration first_retry = milliseconds(100);
constexpr Duration slowest_retry = seconds(2);
constexpr Duration quit_patience = seconds(1);

bool means_absent(const Error& error) {
    return error.code() == ErrorCode::no_runtime || error.code() == ErrorCode::no_headset;
}

class ConnectedBackend final : public Backend {
public:
    ConnectedBackend(std::string_view name, RuntimeOptions options, const GraphicsBinding& graphics,
                     Connect connect)
        : Backend(std::move(options)),
          name_(name),
          graphics_(graphics),
          connect_(std::move(connect)) {
        if (this->options().wait) {
            try_to_connect();
        } else {
            connection_ = connect_(this->options(), mutable_info());
        }
    }

    std::string_view name() const override { return name_; }

    void request_quit() override {
        if (quit_deadline_) return;
        bool will_answer = false;
        guarded([&] { will_answer = connection_->request_quit(); });
        quit_deadline_ = platform::steady_time() + (will_answer ? quit_patience : Duration{});
    }

    bool request_refresh_rate(float hertz) override {
        bool is_accepted = false;
        guarded([&] { is_accepted = connection_->request_refresh_rate(hertz); });
        return is_accepted;
    }

    const ControllerModel* controller_model(Hand hand) override {
        const ControllerModel* model = nullptr;
        guarded([&] { model = connection_->controller_model(hand); });
        const auto is_posed = [](const ControllerPart& part) { return is_usable(part.pose); };
        const bool is_sound = model != nullptr && is_usable(model->model_to_grip) &&
                              std::ranges::all_of(model->parts, is_posed);
        return is_sound ? model : nullptr;
    }

private:
    void read_frame(Frame& reading) override {
        if (has_quit_) {
            connection_.reset();
            reading.state = frame().is_shown() ? SessionState::paused : frame().state;
            return keep_time(reading, false);
        }
        if (!connection_ && !quit_deadline_ && platform::steady_time() >= next_try_) {
            const VisibilityMasks before = info().masks;
            try_to_connect();
            if (info().masks != before) reading.events.push_back({EventType::mask_changed});
        }

        if (connection_ && graphics_.is_lost()) is_lost_ = true;
        bool is_paced = false;
        guarded([&] { is_paced = connection_->read_frame(active_sets(), reading); });
        if (is_lost_) {
            // Only here, since closing the host's device in the middle of its drawing is no help.
            connection_.reset();
            is_lost_ = false;
            reading.state = SessionState::disconnected;
            retry_after_ = first_retry;
            next_try_ = platform::steady_time() + retry_after_;
        }
        has_quit_ = reading.has(EventType::quit);
        if (!has_quit_ && quit_deadline_ && platform::steady_time() >= *quit_deadline_) {
            has_quit_ = true;
            reading.events.push_back({EventType::quit});
        }
        keep_time(reading, is_paced);
    }

    const ViewTargets* acquire(const TargetShape& shape) override {
        const ViewTargets* targets = nullptr;
        guarded([&] { targets = &connection_->acquire(shape); });
        return targets;
    }

    void read_late(Tracked<Head>& head, PerHand<HandState>& hands) override {
        guarded([&] { connection_->read_late(head, hands); });
    }

    void present(const Submission& submission) override {
        guarded([&] { connection_->present(submission); });
    }

    void pulse(Hand hand, const Vibration& vibration) override {
        guarded([&] { connection_->pulse(hand, vibration); });
    }

    template <class Call>
    void guarded(Call call) {
        if (!connection_ || is_lost_) return;
        try {
            call();
        } catch (const Error& error) {
            // After a refused call the session is in a state that only a new one mends.
            is_lost_ = means_absent(error) || error.code() == ErrorCode::runtime_failure;
            if (!means_absent(error)) throw;
            options().log.warning(fmt::format("{}; waiting for it to come back", error.what()));
            has_said_why_ = true;
        }
    }

    void try_to_connect() {
        try {
            connection_ = connect_(options(), mutable_info());
        } catch (const Error& error) {
            if (!means_absent(error)) throw;
            if (!has_said_why_)
                options().log.info(fmt::format("waiting, because {}", error.what()));
            has_said_why_ = true;
            retry_after_ = std::min(retry_after_ * 2, slowest_retry);
            next_try_ = platform::steady_time() + retry_after_;
        }
    }

    // Joins each connection's display times, which may start anywhere, and the idle stretches
    // between them into one clock.
    void keep_time(Frame& reading, bool is_paced) {
        if (!connection_) offset_.reset();
        const Duration now = platform::steady_time();
        const Duration step =
            info().refresh_rate > 0 ? seconds(1.0 / info().refresh_rate) : idle_pause;
        if (is_paced) {
            if (!offset_ || reading.time + *offset_ < time_) offset_ = time_ + step - reading.time;
            time_ = reading.time + *offset_;
            turn_due_ = now;
        } else {
            // An idle turn stands for one refresh, unless the loop has fallen far behind.
            const Duration elapsed = now - turn_due_ > longest_lag ? now - turn_due_ : step;
            time_ += elapsed;
            turn_due_ += elapsed;
            std::this_thread::sleep_for(to_chrono(turn_due_ - now));
        }
        reading.time = time_;
    }

    std::string name_;
    const GraphicsBinding& graphics_;
    Connect connect_;
    std::unique_ptr<RuntimeConnection> connection_;
    bool is_lost_ = false;
    bool has_said_why_ = false;
    Duration retry_after_ = first_retry;
    Duration next_try_;
    std::optional<Duration> quit_deadline_;
    bool has_quit_ = false;

    Duration time_;
    std::optional<Duration> offset_;
    Duration turn_due_ = platform::steady_time();
};

}  // namespace

std::unique_ptr<Runtime> open_connected(std::string_view name, RuntimeOptions options,
                                        const GraphicsBinding& graphics, Connect connect) {
    return std::make_unique<ConnectedBackend>(name, std::move(options), graphics,
                                              std::move(connect));
}

std::uint64_t new_generation() {
    return static_cast<std::uint64_t>(platform::steady_time().seconds() * 1e9);
}

}  // namespace vergence

// Reading meaning into buttons over time. Times are those of frames, so replays give the same.
#pragma once

#include <optional>
#include <vector>

#include <vergence/xr/action_state.hpp>

namespace vergence {

struct PressTiming {
    Duration double_click = milliseconds(300);  ///< From the first release to the second press.
    Duration long_press = milliseconds(600);
};

/// Each flag but `holding` is set for one update.
struct Presses {
    bool tap = false;    ///< Let go before it became a long press. It comes at once.
    bool click = false;  ///< A tap that no second one followed, so it comes a little later.
    bool double_click = false;
    bool long_press = false;
    bool holding = false;  ///< From the long press until it is let go.
    float progress = 0;    ///< Towards a long press, from 0 to 1.
};

/// Losing the controller or the focus cancels what was under way.
class PressDetector {
public:
    explicit PressDetector(const PressTiming& timing = {}) : timing_(timing) {}

    Presses update(const ActionState<float>& button, Duration time);

private:
    PressTiming timing_;
    std::optional<Duration> pressed_at_;
    std::optional<Duration> tapped_at_;
    bool holding_ = false;
};

/// Notices inputs that come in a given order, each soon after the last. `Step` is anything that can
/// be compared, such as a `PadButton` or a `ButtonAction`.
template <class Step>
class Sequence {
public:
    explicit Sequence(std::vector<Step> steps, Duration longest_gap = milliseconds(500))
        : steps_(std::move(steps)), longest_gap_(longest_gap) {}

    /// Whether this input completes the sequence.
    bool add(const Step& step, Duration time) {
        if (time - last_time_ > longest_gap_) recent_.clear();
        last_time_ = time;
        recent_.push_back(step);
        if (recent_.size() > steps_.size()) recent_.erase(recent_.begin());
        if (steps_.empty() || recent_ != steps_) return false;
        recent_.clear();
        return true;
    }

private:
    std::vector<Step> steps_;
    Duration longest_gap_;
    std::vector<Step> recent_;
    Duration last_time_{};
};

/// The recent values of an action, or of anything else. Once full, it allocates nothing.
template <class Value>
class History {
public:
    struct Sample {
        Duration time;
        Value value;
    };

    explicit History(Duration window) : window_(window) {}

    /// Times must not go back.
    void add(const Value& value, Duration time) {
        auto kept = samples_.begin();
        while (kept != samples_.end() && time - kept->time > window_) ++kept;
        samples_.erase(samples_.begin(), kept);
        samples_.push_back({time, value});
    }

    /// The oldest comes first.
    const std::vector<Sample>& samples() const { return samples_; }

    /// The value that held at `time`. Nothing before the oldest sample.
    std::optional<Value> at(Duration time) const {
        for (auto sample = samples_.rbegin(); sample != samples_.rend(); ++sample) {
            if (sample->time <= time) return sample->value;
        }
        return std::nullopt;
    }

    /// Zero when empty.
    Value mean() const {
        Value sum{};
        for (const Sample& sample : samples_) sum = sum + sample.value;
        return samples_.empty() ? sum : sum / static_cast<float>(samples_.size());
    }

private:
    Duration window_;
    std::vector<Sample> samples_;
};

}  // namespace vergence

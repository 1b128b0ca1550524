// A pose that passes through keys.
#pragma once

#include <algorithm>
#include <vector>

#include <vergence/math/transform.hpp>

namespace vergence {

/// A step written as 0.1 is due at the ninth refresh of 90 Hz, however the two were rounded.
inline constexpr Duration time_slack = seconds(1e-7);

template <class From, class To>
class PoseTrack {
public:
    bool empty() const { return keys_.empty(); }

    /// Keys come in order of time.
    void add(Duration time, const Pose<From, To>& pose) { keys_.push_back({time, pose}); }
    /// Drops the keys, and stays at `pose`.
    void hold(const Pose<From, To>& pose) { keys_ = {{Duration(), pose}}; }

    /// It stands still before the first key and after the last. There must be one.
    Pose<From, To> at(Duration time) const {
        const auto next = std::ranges::upper_bound(keys_, time + time_slack, {}, &Key::time);
        if (next == keys_.begin()) return next->pose;
        const Key& last = next[-1];
        if (next == keys_.end() || time <= last.time + time_slack || last.pose == next->pose) {
            return last.pose;
        }
        const double share = (time - last.time) / (next->time - last.time);
        return interpolate(last.pose, next->pose, static_cast<float>(share));
    }

private:
    struct Key {
        Duration time;
        Pose<From, To> pose;
    };

    std::vector<Key> keys_;
};

}  // namespace vergence

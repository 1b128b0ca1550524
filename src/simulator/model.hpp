// The simulated headset, its user and its clock. Every simulated runtime is a view of this.
#pragma once

#include <map>

#include <vergence/simulator/simulator.hpp>

#include "simulator/track.hpp"
#include "xr/profiles.hpp"
#include "xr/raw_inputs.hpp"

namespace vergence {

enum class Connection : std::uint8_t {
    connected,
    crashing,  ///< This frame starts as usual, and then every call fails.
    session_lost,
    runtime_lost,
};

/// It uses no graphics and never waits.
class HeadsetModel {
public:
    /// Throws `bad_argument`. Nothing can be read before the first `advance`.
    explicit HeadsetModel(Headset headset, Script script = {},
                          const Pose<Head, Stage>& head = {{0, 0, 1.6F}});

    /// As `Simulator::apply`.
    void apply(const ScriptStep& step);
    /// As `Simulator::set_headset`.
    void set_headset(Headset headset);
    /// Moves on to the next refresh, the first of which is at time zero, and `missed` more.
    void advance(std::uint32_t missed = 0);

    /// A backend's reading for this refresh, without actions, in the room's own coordinates, which
    /// recentring does not move. Its events are those since the previous refresh.
    const Frame& room() const { return room_; }
    /// Copies that into `reading`, in one of the runtime's spaces. Its actions are left alone.
    void read(Frame& reading, ReferenceSpace space = ReferenceSpace::stage) const;
    /// Where a space stands in the room.
    Pose<Stage, Stage> origin(ReferenceSpace space) const;
    /// Where it now stands in what it was at the previous refresh.
    Pose<Stage, Stage> new_to_old(ReferenceSpace space) const;

    const Headset& headset() const { return headset_; }
    const RawInputs& inputs() const { return inputs_; }
    Connection connection() const { return connection_; }
    std::optional<Vec2> play_area() const;
    bool offers_controller_models() const { return offers_controller_models_; }
    bool is_finished() const { return !script_.empty() && next_step_ == script_.size(); }

    void log_haptic(Hand hand, Duration duration, float frequency, float amplitude);
    std::span<const HapticPulse> haptics() const { return haptics_; }

private:
    /// By `ReferenceSpace`.
    using Origins = std::array<Pose<Stage, Stage>, 3>;

    Duration time() const {
        return worn_since_ + seconds(static_cast<double>(refresh_) / headset_.refresh_hz);
    }
    template <class Put>
    void put_poses(const ScriptStep& step, Put put);
    void take_settings(const ScriptStep& step);
    void take_event(ScriptEvent event);
    void announce(EventType type);
    void place_origins(bool moves_stage);
    void locate(Duration elapsed);

    Headset headset_;
    std::optional<Headset> next_headset_;
    Duration worn_since_;  ///< The time of refresh 0, since headsets differ in their rates.
    Script script_;
    std::size_t next_step_ = 0;
    std::vector<ScriptStep> applied_;
    std::int64_t refresh_ = -1;
    std::uint64_t refreshes_to_miss_ = 0;

    PoseTrack<Head, Stage> head_;
    PerHand<PoseTrack<Grip, Stage>> hands_;
    PoseTrack<Aim, Head> gaze_;
    std::map<std::string, PoseTrack<Model, Stage>> trackers_;
    PerHand<std::optional<FingerCurls>> fingers_;
    Pose<Aim, Grip> aim_;
    RawInputs inputs_;
    std::string profile_{touch_profile};
    Vec2 play_area_{3, 2.5F};
    bool offers_controller_models_ = false;

    Connection connection_ = Connection::connected;
    bool is_worn_ = true;
    bool has_focus_ = true;
    bool has_quit_ = false;
    bool is_head_tracked_ = true;
    PerHand<bool> is_hand_tracked_{true, true};
    Origins origins_{};
    Origins previous_origins_{};

    Frame room_;
    std::vector<HapticPulse> haptics_;
};

}  // namespace vergence

// The headset behind the runtime. It outlives instances, so a script runs on through a loss.
#pragma once

#include <condition_variable>
#include <mutex>

#include <vergence/window/window.hpp>

#include "simulator/desktop_user.hpp"
#include "simulator/openxr_runtime/objects.hpp"
#include "simulator/openxr_runtime/report.hpp"
#include "simulator/pacer.hpp"
#include "simulator/runtime_settings.hpp"

namespace vergence::openxr_runtime {

/// What was tracked at one refresh.
struct Moment {
    XrTime time = 0;
    Frame room{};
    std::array<Pose<Stage, Stage>, 3> origins{};  ///< By `ReferenceSpace`.
};

/// The clock moves on once for each turn of the program's loop, at the turn's first call. That is
/// usually the poll for events, so that they arrive with the frame that they belong to.
class Host {
public:
    /// Throws for a headset or script that cannot be read.
    Host(RuntimeSettings chosen, std::mutex& lock);

    /// These refuse a handle that is wrong, or whose instance or session is lost.
    Instance& instance(XrInstance handle);
    Instance& system(XrInstance handle, XrSystemId id);
    Session& session(XrSession handle);
    /// For calls on a child handle.
    Instance& instance();
    Session& session();
    /// For destroying things.
    Instance& instance_even_if_lost();
    Session& session_even_if_lost();
    std::uint64_t new_id() { return ++last_id_; }

    /// Moves the clock on, unless this turn has already.
    void start_turn();
    void end_turn();
    /// Whether a frame would be shown, were there a running session.
    bool can_show() const { return model.room().is_shown() && !report.has_ended; }
    /// Whether the headset is still away in this way, after a turn that looks for it.
    bool is_away(Connection loss);
    /// The point of a frame at which a crashing runtime dies.
    void crash_if_due();
    /// Sends the changes of state that the headset and the program's calls have led to.
    void update_session();
    /// Sleeps until the next refresh, if there is a window.
    void pace();
    /// Waits for another thread to call `notify`. False if none does for some seconds.
    bool wait_until(const std::function<bool()>& is_done);
    void notify() { changed_.notify_all(); }

    XrTime now() const { return moments_.back().time; }
    /// The latest that is not after `time`, or else the oldest that is kept.
    const Moment& moment_at(XrTime time) const;
    PixelSize view_size() const;
    /// Most preferred first.
    std::vector<XrViewConfigurationType> view_configurations() const;
    std::uint32_t view_count(XrViewConfigurationType configuration) const;
    std::vector<XrEnvironmentBlendMode> blend_modes() const;

    void note_broken_rule(const std::string& sentence);
    /// Writes the report, and the picture if there is a new one.
    void save();

    const RuntimeSettings settings;
    HeadsetModel model;
    VisibilityMasks masks;
    std::unique_ptr<Window> window;
    std::optional<Instance> current;
    std::optional<Image> unsaved_picture;
    Report report;

private:
    void advance();
    void send_events();

    std::mutex& lock_;
    std::condition_variable_any changed_;
    std::uint64_t last_id_ = 0;
    std::deque<Moment> moments_;
    bool is_in_turn_ = true;
    Duration turn_ended_at_;
    std::string saved_report_;
    DesktopUser user_;
    Pacer pacer_;
    std::uint32_t missed_ = 0;
};

}  // namespace vergence::openxr_runtime

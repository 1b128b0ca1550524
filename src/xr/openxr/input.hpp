// The declared actions as OpenXR actions.
#pragma once

#include <set>

#include <vergence/xr/runtime.hpp>

#include "xr/openxr/spaces.hpp"
#include "xr/openxr/suggestions.hpp"

namespace vergence::openxr {

class Input {
public:
    Input(const Instance& instance, XrSession session, const Spaces& spaces,
          const RuntimeOptions& options);

    /// For an extension, before `attach`. Gives one space for each of `paths`.
    std::vector<Owned<XrSpace>> add_poses(const std::string& name, const std::string& profile,
                                          const std::vector<std::string>& paths);
    void attach();

    /// Returns false without focus.
    bool read(const std::vector<bool>& active_sets, XrTime time, Frame& reading);
    void locate_hands(XrTime time, PerHand<HandState>& hands) const;
    void pulse(Hand hand, const Vibration& vibration);

    XrPath path_of(Hand hand) const { return hand_paths_[hand]; }
    XrSpace grip_space(Hand hand) const { return actions_[actions::grip.index].spaces[hand].get(); }

private:
    struct Set {
        Owned<XrActionSet> handle;
        std::set<std::string> titles{};
    };
    struct Made {
        XrAction handle = XR_NULL_HANDLE;
        bool has_other_devices = false;
        PerHand<Owned<XrSpace>> spaces{};
    };

    void add_set(const std::string& name, const std::string& title, std::uint32_t priority);
    void add_declared(const DeclaredAction& action);
    XrAction make_action(Set& set, const std::string& name, const std::string& title,
                         ActionType type, const std::vector<XrPath>& devices);
    Owned<XrSpace> make_space(XrAction action, XrPath device) const;
    void read_profiles();
    ActionState<Vec2> read_state(XrAction action, ActionType type, XrPath device) const;

    const Instance& instance_;
    XrSession session_;
    const Spaces& spaces_;
    const RuntimeOptions& options_;
    PerHand<XrPath> hand_paths_;
    /// As declared, and then one that is always active for all poses and haptics, so that no set
    /// can hide another's.
    std::vector<Set> sets_;
    std::set<std::string> set_titles_;
    std::vector<Made> actions_;
    Suggestions suggestions_;
    std::vector<XrActiveActionSet> active_;
    PerHand<XrPath> profile_paths_;
    PerHand<std::string> profiles_;
};

}  // namespace vergence::openxr

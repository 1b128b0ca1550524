// Declaring what the user can do, once for every runtime.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <vergence/xr/action_state.hpp>

namespace vergence {

inline constexpr std::size_t max_action_sets = 64;
inline constexpr std::size_t max_actions = 1024;
inline constexpr std::size_t max_bindings = 32768;

/// Names for the runtime's binding screen, by language tag such as "en_US".
using LocalizedNames = std::map<std::string, std::string>;

/// Paths are OpenXR's, on every runtime.
struct Binding {
    /// Such as "/user/hand/right/input/a/click". "/user/hand/*/..." means each hand that has it.
    std::string path{};
    /// Such as "/interaction_profiles/valve/index_controller". Empty means every known controller
    /// that has the path.
    std::string profile{};

    friend bool operator==(const Binding&, const Binding&) = default;
};

struct ActionSetDescription {
    std::string name{};  ///< 1 to 31 lower-case letters, digits, '_' or '-'.
    LocalizedNames localized{};
    /// While two sets are active, a button, trigger or stick that both use goes only to the one
    /// with the higher priority. The default set has 0. At most `max_priority`.
    std::uint32_t priority = 0;
    bool active = true;  ///< At the start.

    static constexpr std::uint32_t max_priority = 0xffff;
};

struct ActionDescription {
    std::string name{};  ///< 1 to 48 of the same characters as a set's. Unique in its set.
    ActionSet set = actions::default_set;
    LocalizedNames localized{};
    /// From 0 to 1. Where a value or axis counts as down, with 0 for half way. A button that has
    /// one reads an analogue input. Either stays down until it falls below 80% of this.
    float threshold = 0;
    std::vector<Binding> bindings{};
};

struct DeclaredAction : ActionDescription {
    ActionType type{};
};

/// Starts with the default set. A bad name, set or threshold throws `bad_argument`; a bad path
/// costs only that binding, and is named in `problems`.
class Actions {
public:
    Actions();

    ActionSet add_set(const ActionSetDescription& description);
    ButtonAction add_button(const ActionDescription& d) { return {add(ActionType::button, d)}; }
    ValueAction add_value(const ActionDescription& d) { return {add(ActionType::value, d)}; }
    Axis2dAction add_axis2d(const ActionDescription& d) { return {add(ActionType::axis2d, d)}; }
    PoseAction add_pose(const ActionDescription& d) { return {add(ActionType::pose, d)}; }
    HapticAction add_haptic(const ActionDescription& d) { return {add(ActionType::haptic, d)}; }
    /// Returns the new action's index.
    std::uint32_t add(ActionType type, const ActionDescription& description);
    /// Gives an action, the default ones included, one more binding.
    void bind(std::uint32_t action, const Binding& binding);

    /// `find<ButtonAction>("driving", "horn")`. Throws `bad_argument` if there is no such action,
    /// or it has another type.
    template <class Handle>
    Handle find(std::string_view set, std::string_view name) const {
        return {index_of(find_set(set), name, Handle::type)};
    }
    ActionSet find_set(std::string_view name) const;

    std::span<const ActionSetDescription> sets() const { return sets_; }
    /// Here each binding has one profile and one hand.
    std::span<const DeclaredAction> all() const { return actions_; }
    /// A sentence for each thing that was left out. A runtime logs them as warnings when it opens.
    std::span<const std::string> problems() const { return problems_; }
    void add_problem(std::string sentence) { problems_.push_back(std::move(sentence)); }

private:
    std::uint32_t index_of(ActionSet set, std::string_view name, ActionType type) const;

    std::vector<ActionSetDescription> sets_;
    std::vector<DeclaredAction> actions_;
    std::vector<std::string> problems_;
    std::size_t binding_count_ = 0;
};

/// "button", "value", "axis2d", "pose" or "haptic".
const char* name_of(ActionType type);

}  // namespace vergence

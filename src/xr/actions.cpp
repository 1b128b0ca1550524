#include <vergence/xr/actions.hpp>

#include <algorithm>

#include "core/fail.hpp"
#include "xr/default_actions.hpp"
#include "xr/profiles.hpp"

namespace vergence {
namespace {

void check_name(std::string_view name, const char* kind, std::size_t longest) {
    if (name.empty() || name.size() > longest ||
        name.find_first_not_of(name_letters) != name.npos) {
        fail(ErrorCode::bad_argument,
             "'{}' cannot name {}: use 1 to {} lower-case letters, digits, '_' or '-'", name, kind,
             longest);
    }
}

std::vector<std::string> paths_for_each_hand(const std::string& path) {
    constexpr std::string_view either = "/user/hand/*";
    if (!path.starts_with(either)) return {path};
    const std::string rest = path.substr(either.size());
    return {user_path(Hand::left) + rest, user_path(Hand::right) + rest};
}

// The profiles that take the path. What only the runtime can judge is let through: a profile that
// is not known here, and an input that an extension adds, which has the vendor after an underscore.
std::vector<std::string> profiles_taking(const std::string& path, const std::string& wanted) {
    std::vector<std::string> taking;
    if (wanted.empty()) {
        for (const ControllerProfile& profile : controller_profiles()) {
            if (profile.has(path)) taking.emplace_back(profile.path);
        }
    } else if (const ControllerProfile* known = find_profile(wanted);
               known == nullptr || known->has(path) || path.find('_') != path.npos) {
        taking.push_back(wanted);
    }
    return taking;
}

}  // namespace

const char* name_of(ActionType type) {
    constexpr std::array names{"button", "value", "axis2d", "pose", "haptic"};
    return names.at(static_cast<std::size_t>(type));
}

Actions::Actions() {
    add_default_actions(*this);
}

ActionSet Actions::add_set(const ActionSetDescription& description) {
    check_name(description.name, "an action set", max_set_name);
    if (description.name == own_set_name) {
        fail(ErrorCode::bad_argument, "the set name '{}' is kept for Vergence's own use",
             own_set_name);
    }
    if (std::ranges::count(sets_, description.name, &ActionSetDescription::name) != 0) {
        fail(ErrorCode::bad_argument, "there is already an action set named '{}'",
             description.name);
    }
    if (description.priority > ActionSetDescription::max_priority) {
        fail(ErrorCode::bad_argument, "the priority of the action set '{}' is above {}",
             description.name, ActionSetDescription::max_priority);
    }
    if (sets_.size() == max_action_sets) {
        fail(ErrorCode::over_limit, "there can be at most {} action sets", max_action_sets);
    }
    sets_.push_back(description);
    return {static_cast<std::uint32_t>(sets_.size() - 1)};
}

std::uint32_t Actions::add(ActionType type, const ActionDescription& description) {
    check_name(description.name, "an action", max_action_name);
    if (description.set.index >= sets_.size()) {
        fail(ErrorCode::bad_argument, "the set of the action '{}' was not declared here",
             description.name);
    }
    if (!(description.threshold >= 0 && description.threshold <= 1)) {
        fail(ErrorCode::bad_argument, "the threshold of the action '{}' is {}, not from 0 to 1",
             description.name, description.threshold);
    }
    for (const DeclaredAction& other : actions_) {
        if (other.set == description.set && other.name == description.name) {
            fail(ErrorCode::bad_argument, "the set '{}' already has an action named '{}'",
                 sets_[other.set.index].name, other.name);
        }
    }
    if (actions_.size() == max_actions) {
        fail(ErrorCode::over_limit, "there can be at most {} actions", max_actions);
    }
    const auto index = static_cast<std::uint32_t>(actions_.size());
    actions_.push_back({description, type});
    actions_.back().bindings.clear();
    for (const Binding& binding : description.bindings) bind(index, binding);
    return index;
}

void Actions::bind(std::uint32_t action, const Binding& binding) {
    if (action >= actions_.size())
        fail(ErrorCode::bad_argument, "that action was not declared here");
    DeclaredAction& declared = actions_[action];
    const auto refuse = [&](std::string_view reason) {
        add_problem(fmt::format("the action '{}/{}' is not bound to '{}': {}",
                                sets_[declared.set.index].name, declared.name, binding.path,
                                reason));
    };

    bool is_taken = false;
    for (const std::string& path : paths_for_each_hand(binding.path)) {
        const auto input = parse_input_path(path);
        if (!input) return refuse("a path looks like /user/hand/left/input/trigger/value");
        if (!can_bind(declared.type, *input)) {
            return refuse(
                fmt::format("that input is no use to a {} action", name_of(declared.type)));
        }
        for (std::string& profile : profiles_taking(path, binding.profile)) {
            if (++binding_count_ > max_bindings) {
                fail(ErrorCode::over_limit, "there can be at most {} bindings", max_bindings);
            }
            is_taken = true;
            Binding exact{path, std::move(profile)};
            if (std::ranges::count(declared.bindings, exact) == 0) {
                declared.bindings.push_back(std::move(exact));
            }
        }
    }
    if (is_taken) return;
    refuse(binding.profile.empty() ? "no known controller has that input"
                                   : binding.profile + " has no such input");
}

ActionSet Actions::find_set(std::string_view name) const {
    const auto found = std::ranges::find(sets_, name, &ActionSetDescription::name);
    if (found == sets_.end())
        fail(ErrorCode::bad_argument, "there is no action set named '{}'", name);
    return {static_cast<std::uint32_t>(found - sets_.begin())};
}

std::uint32_t Actions::index_of(ActionSet set, std::string_view name, ActionType type) const {
    for (std::uint32_t index = 0; index < actions_.size(); ++index) {
        const DeclaredAction& action = actions_[index];
        if (action.set != set || action.name != name) continue;
        if (action.type != type) {
            fail(ErrorCode::bad_argument, "the action '{}' has the type {}, not {}", name,
                 name_of(action.type), name_of(type));
        }
        return index;
    }
    fail(ErrorCode::bad_argument, "the set '{}' has no action named '{}'", sets_[set.index].name,
         name);
}

}  // namespace vergence

#include <vergence/xr/manifest.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <vergence/core/files.hpp>

#include "xr/manifest_reading.hpp"

namespace vergence {
namespace {

// A misspelt field would otherwise be a binding that silently never works.
void allow_only(const Json& object, std::initializer_list<std::string_view> fields) {
    for (const auto& [key, value] : object.members(64)) {
        if (std::ranges::count(fields, key) != 0) continue;
        object.refuse(fmt::format("'{}' is not one of its fields, which are {}", key,
                                  fmt::join(fields, ", ")));
    }
}

LocalizedNames read_names(const Json& owner) {
    LocalizedNames names;
    if (const auto localized = owner.find("localized")) {
        for (const auto& [language, name] : localized->members(max_languages))
            names[language] = name.text();
    }
    return names;
}

ActionType read_type(const Json& type) {
    using enum ActionType;
    for (const ActionType known : {button, value, axis2d, pose, haptic}) {
        if (type.text() == name_of(known)) return known;
    }
    type.refuse(fmt::format("'{}' is not button, value, axis2d, pose or haptic", type.text()));
}

Binding read_binding(const Json& binding) {
    if (!binding.is_object()) return {binding.text()};
    allow_only(binding, {"path", "profile"});
    const auto profile = binding.find("profile");
    return {binding.at("path").text(), profile ? profile->text() : ""};
}

void read_action(const Json& action, ActionSet set, Actions& declared) {
    allow_only(action, {"name", "type", "localized", "threshold", "bindings"});
    ActionDescription description{action.at("name").text(), set, read_names(action)};
    if (const auto threshold = action.find("threshold")) {
        description.threshold = static_cast<float>(threshold->number(0, 1));
    }
    for (const Json& binding : listed(action, "bindings", max_bindings)) {
        description.bindings.push_back(read_binding(binding));
    }
    const ActionType type = read_type(action.at("type"));
    blaming(action, [&] { declared.add(type, description); });
}

void read_set(const Json& set, Actions& declared) {
    ActionSet handle = actions::default_set;
    if (const std::string name = set.at("name").text(); name == declared.sets().front().name) {
        allow_only(set, {"name", "actions"});
    } else {
        allow_only(set, {"name", "localized", "priority", "active", "actions"});
        ActionSetDescription description{name, read_names(set)};
        if (const auto priority = set.find("priority")) {
            description.priority = static_cast<std::uint32_t>(
                priority->whole_number(0, ActionSetDescription::max_priority));
        }
        if (const auto active = set.find("active")) description.active = active->boolean();
        handle = blaming(set, [&] { return declared.add_set(description); });
    }
    for (const Json& action : listed(set, "actions", max_actions))
        read_action(action, handle, declared);
}

}  // namespace

Actions load_actions(const std::string& path) {
    const std::string text = read_file(path, max_manifest_bytes);
    const std::string name = fmt::format("action manifest '{}'", path);
    // A SteamVR manifest's "version" counts its own revisions, and says nothing of the format.
    if (const Json foreign = Json::parse_foreign(text, name);
        foreign.find("actions") && !foreign.find("sets")) {
        return read_steamvr_manifest(foreign, path);
    }
    const Json root = Json::parse(text, name);
    allow_only(root, {"version", "sets"});
    Actions declared;
    for (const Json& set : root.at("sets").items(max_action_sets)) read_set(set, declared);
    return declared;
}

}  // namespace vergence

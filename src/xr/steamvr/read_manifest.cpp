#include <algorithm>

#include <fmt/core.h>

#include <vergence/core/files.hpp>

#include "core/lower_case.hpp"
#include "core/paths.hpp"
#include "xr/default_actions.hpp"
#include "xr/steamvr/names.hpp"
#include "xr/steamvr/read_bindings.hpp"

namespace vergence {
namespace {

using namespace steamvr;

struct ListedAction {
    std::string path;
    std::string set;
    Json place;
};

std::string usable_name(std::string name, std::size_t longest) {
    name.resize(std::min(name.size(), longest));
    std::ranges::replace_if(
        name, [](char letter) { return name_letters.find(letter) == name_letters.npos; }, '_');
    return name;
}

std::vector<ListedAction> draft_actions(const Json& root, Draft& draft) {
    constexpr std::string_view prefix = "/actions/";
    std::vector<ListedAction> order;
    for (const Json& entry : root.at("actions").items(2 * max_actions)) {
        const std::string path = lower_case(entry.at("name").text());
        const std::size_t set_end = std::min(path.find("/in/"), path.find("/out/"));
        if (!path.starts_with(prefix) || set_end == path.npos || set_end <= prefix.size()) {
            entry.refuse(fmt::format(
                "'{}' is not of the form /actions/SET/in/NAME or /actions/SET/out/NAME", path));
        }
        const std::string set = path.substr(prefix.size(), set_end - prefix.size());
        const std::string name = path.substr(path.find('/', set_end + 1) + 1);
        const std::string type = lower_case(entry.at("type").text());
        const auto known = std::ranges::find(type_names, type);
        if (set == own_set_name || known == type_names.end()) {
            draft.left_out.insert(path);
            if (set == own_set_name) continue;
            if (type != "skeleton" && type != "vector3")
                entry.refuse(fmt::format("'{}' is no type of action", type));
            draft.problems.insert(fmt::format("'{}' is left out: {}", path,
                                              type == "skeleton" ? "fingers are in Frame::skeletons"
                                                                 : "no action has three axes"));
            continue;
        }
        const DeclaredAction action{{usable_name(name, max_action_name)},
                                    static_cast<ActionType>(known - type_names.begin())};
        if (!draft.actions.emplace(path, action).second)
            entry.refuse(fmt::format("'{}' is there twice", path));
        if (action.name != name)
            draft.problems.insert(fmt::format("'{}' is called '{}'", path, action.name));
        order.push_back({path, set, entry});
    }
    return order;
}

// By path, in lower case.
std::map<std::string, LocalizedNames> read_localization(const Json& root) {
    std::map<std::string, LocalizedNames> names;
    for (const Json& language : listed(root, "localization", max_languages)) {
        const std::string tag = language.at("language_tag").text();
        for (const auto& [path, name] : language.members(4 * max_actions))
            names[lower_case(path)][tag] = name.text();
    }
    return names;
}

void read_binding_file(const std::string& manifest, const Json& entry,
                       const std::vector<const ControllerProfile*>& profiles, Draft& draft) {
    std::string url = entry.at("binding_url").text();
    std::ranges::replace(url, '\\', '/');
    const auto relative = to_path(url).lexically_normal();
    if (relative.empty() || relative.has_root_path() || *relative.begin() == "..") {
        entry.refuse(fmt::format("'{}' is not in the manifest's folder", url));
    }
    const std::string path = to_utf8(to_path(manifest).parent_path() / relative);
    const Json file = Json::parse_foreign(read_file(path, max_manifest_bytes),
                                          fmt::format("binding file '{}'", path));
    read_bindings(file, entry.at("controller_type").text(), profiles, draft);
}

void read_default_bindings(const Json& root, const std::string& path, Draft& draft) {
    std::vector<const ControllerProfile*> unserved;
    for (const ControllerProfile& profile : controller_profiles()) unserved.push_back(&profile);
    std::optional<Json> generic;
    for (const Json& entry : listed(root, "default_bindings", 256)) {
        const std::string type = entry.at("controller_type").text();
        const ControllerProfile* profile = profile_of(type);
        if (type == "generic") {
            generic = entry;
        } else if (std::erase(unserved, profile) > 0) {
            read_binding_file(path, entry, {profile}, draft);
        } else {
            draft.problems.insert(fmt::format("the bindings for '{}' are left out: {}", type,
                                              profile != nullptr ? "it has a file already"
                                              : type.starts_with("vive_tracker")
                                                  ? "trackers are in Frame::trackers"
                                                  : "it is no known hand controller"));
        }
    }
    if (generic) read_binding_file(path, *generic, unserved, draft);
}

// Returns false if the default set has no such action.
bool join_default_action(DeclaredAction& action, Actions& declared, Draft& draft) {
    const auto defaults = declared.all().first(actions::vibration.index + 1);
    const auto same = std::ranges::find(defaults, action.name, &DeclaredAction::name);
    if (action.set != actions::default_set || same == defaults.end()) return false;
    if (same->type != action.type && !(same->threshold > 0 && action.type == ActionType::value)) {
        draft.problems.insert(fmt::format(
            "'default/{0}' is called 'steamvr_{0}', since the default set has another '{0}'",
            action.name));
        action.name.insert(0, "steamvr_");
        return false;
    }
    const auto index = static_cast<std::uint32_t>(same - defaults.begin());
    for (const Binding& binding : action.bindings) declared.bind(index, binding);
    return true;
}

}  // namespace

Actions read_steamvr_manifest(const Json& root, const std::string& path) {
    Draft draft;
    const auto order = draft_actions(root, draft);
    auto names = read_localization(root);
    read_default_bindings(root, path, draft);

    Actions declared;
    std::map<std::string, ActionSet> sets{{declared.sets().front().name, actions::default_set}};
    for (const ListedAction& entry : order) {
        DeclaredAction& action = draft.actions.at(entry.path);
        action.localized = names[entry.path];
        blaming(entry.place, [&] {
            if (!sets.contains(entry.set)) {
                const std::string name = usable_name(entry.set, max_set_name);
                if (name != entry.set)
                    draft.problems.insert(
                        fmt::format("the set '{}' is called '{}'", entry.set, name));
                sets[entry.set] = declared.add_set({name, names[set_path(entry.set)]});
            }
            action.set = sets[entry.set];
            if (!join_default_action(action, declared, draft)) declared.add(action.type, action);
        });
    }
    for (const std::string& problem : draft.problems)
        declared.add_problem("SteamVR manifest: " + problem);
    return declared;
}

}  // namespace vergence

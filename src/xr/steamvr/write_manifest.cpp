#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <vergence/core/files.hpp>
#include <vergence/xr/manifest.hpp>

#include "xr/default_actions.hpp"
#include "xr/localized.hpp"
#include "xr/raw_inputs.hpp"
#include "xr/steamvr/names.hpp"

namespace vergence {
namespace {

using namespace steamvr;
using Tree = nlohmann::json;

struct Reading {
    const char* mode;
    const char* input;
};

std::optional<Reading> reading_of(ActionType type, const InputPath& path) {
    const std::string_view component = path.component;
    if (type == ActionType::axis2d)
        return Reading{path.identifier == "trackpad" ? "trackpad" : "joystick", "position"};
    if (component == "x" || component == "y") return std::nullopt;
    if (type == ActionType::button)
        return Reading{"button", component == "touch" ? "touch" : "click"};
    if (component == "touch") return std::nullopt;
    if (component == "force") return Reading{"force_sensor", "force"};
    return component == "click" ? Reading{"scalar_constant", "value"} : Reading{"trigger", "pull"};
}

// Returns false if SteamVR has no way to say it.
bool add_binding(Tree& sets, const Actions& declared, std::uint32_t index,
                 const ControllerProfile& profile, const std::string& text) {
    if (!profile.has(text)) return false;
    const InputPath path = *parse_input_path(text);
    const ActionType type = read_as(declared.all()[index]);
    const std::string output = action_path(declared, index);
    const std::string set = set_path(set_of(declared, index));
    if (type == ActionType::haptic) {
        sets[set]["haptics"].push_back({{"output", output}, {"path", text}});
    } else if (type == ActionType::pose) {
        const auto pose = [&](const char* aim, const char* grip) {
            return fmt::format("{}/pose/{}", path.user, path.identifier == "aim" ? aim : grip);
        };
        sets[set]["poses"].push_back(
            {{"output", output}, {"path", pose("openxr_aim", "openxr_grip")}});
        sets[set_path(own_set_name)]["poses"].push_back(
            {{"output", older_pose_path(index)}, {"path", pose("tip", "handgrip")}});
    } else {
        // Where the component is left out, a value reads the click of an input that has no more.
        InputPath exact = path;
        if (path.component.empty() && !profile.has(text + "/value")) exact.component = "click";
        const auto reading = reading_of(type, exact);
        if (!reading) return false;
        Tree source{
            {"path", fmt::format("{}/input/{}", path.user, source_name(profile, path.identifier))},
            {"mode", reading->mode}};
        source["inputs"][reading->input]["output"] = output;
        sets[set]["sources"].push_back(std::move(source));
    }
    return true;
}

Tree bindings_for(const Actions& declared, const ControllerProfile& profile,
                  std::set<std::string>& problems) {
    Tree sets = Tree::object();
    for (std::uint32_t index = 0; index < declared.all().size(); ++index) {
        const DeclaredAction& action = declared.all()[index];
        for (const Binding& binding : action.bindings) {
            if (binding.profile != profile.path ||
                add_binding(sets, declared, index, profile, binding.path))
                continue;
            problems.insert(fmt::format(
                "on SteamVR the action '{}' is not bound to '{}', which it cannot express",
                action.name, binding.path));
        }
    }
    for (const Hand hand : both_hands) {
        sets[set_path(own_set_name)]["skeleton"].push_back(
            {{"output", skeleton_path(hand)},
             {"path", fmt::format("{}/input/skeleton/{}", user_path(hand), name_of(hand))}});
    }
    return {{"controller_type", profile.steamvr_type},
            {"name", "Default bindings"},
            {"description", ""},
            {"bindings", sets}};
}

Tree localization(const Actions& declared) {
    std::set<std::string> languages{"en_US"};
    const auto collect = [&](const LocalizedNames& names) {
        for (const auto& name : names) languages.insert(name.first);
    };
    for (const ActionSetDescription& set : declared.sets()) collect(set.localized);
    for (const DeclaredAction& action : declared.all()) collect(action.localized);

    Tree all;
    for (const std::string& language : languages) {
        Tree names{{"language_tag", language}, {set_path(own_set_name), "Tracking"}};
        const auto add = [&](const std::string& path, const auto& named) {
            // SteamVR falls back to English by itself.
            if (language != "en_US" && !named.localized.contains(language)) return;
            names[path] = localized_name(named.localized, language, named.name);
        };
        for (const ActionSetDescription& set : declared.sets()) add(set_path(set.name), set);
        for (std::uint32_t i = 0; i < declared.all().size(); ++i)
            add(action_path(declared, i), declared.all()[i]);
        all.push_back(std::move(names));
    }
    return all;
}

Tree manifest_of(const Actions& declared) {
    Tree manifest{{"localization", localization(declared)}};
    const auto add_set = [&](std::string_view name) {
        manifest["action_sets"].push_back({{"name", set_path(name)}, {"usage", "leftright"}});
    };
    const auto add_action = [&](const std::string& path, std::string_view type) -> Tree& {
        return manifest["actions"].emplace_back(
            Tree{{"name", path}, {"type", type}, {"requirement", "optional"}});
    };
    for (const ActionSetDescription& set : declared.sets()) add_set(set.name);
    add_set(own_set_name);
    for (std::uint32_t index = 0; index < declared.all().size(); ++index) {
        const ActionType type = read_as(declared.all()[index]);
        add_action(action_path(declared, index), type_names.at(static_cast<std::size_t>(type)));
        if (type == ActionType::pose) add_action(older_pose_path(index), "pose");
    }
    for (const Hand hand : both_hands) {
        add_action(skeleton_path(hand), "skeleton")["skeleton"] =
            fmt::format("/skeleton/hand/{}", name_of(hand));
    }
    return manifest;
}

void write_tree(const std::string& folder, const std::string& name, const Tree& tree) {
    write_file(folder + "/" + name,
               tree.dump(2, ' ', false, Tree::error_handler_t::replace) + "\n");
}

}  // namespace

std::vector<std::string> write_steamvr_manifest(const Actions& declared,
                                                const std::string& folder) {
    std::set<std::string> problems;
    Tree manifest = manifest_of(declared);
    for (const ControllerProfile& profile : controller_profiles()) {
        if (profile.steamvr_type.empty()) continue;
        const std::string name = fmt::format("bindings_{}.json", profile.steamvr_type);
        write_tree(folder, name, bindings_for(declared, profile, problems));
        manifest["default_bindings"].push_back(
            {{"controller_type", profile.steamvr_type}, {"binding_url", name}});
    }
    write_tree(folder, manifest_file, manifest);

    for (const DeclaredAction& action : declared.all()) {
        for (const Binding& binding : action.bindings) {
            if (find_profile(binding.profile) != nullptr) continue;
            problems.insert(fmt::format("on SteamVR the action '{}' has no binding for '{}'",
                                        action.name, binding.profile));
        }
    }
    return {problems.begin(), problems.end()};
}

}  // namespace vergence

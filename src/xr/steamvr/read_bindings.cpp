#include "xr/steamvr/read_bindings.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "core/lower_case.hpp"
#include "xr/steamvr/names.hpp"

namespace vergence::steamvr {
namespace {

using Components = std::vector<std::string_view>;

constexpr const char* threshold_key = "click_activate_threshold";

// The components that can stand for one input of a mode, best first. None for a mode that computes.
Components components_for(std::string_view mode, std::string_view input, bool has_threshold) {
    constexpr std::array direct_modes{"button",       "trigger",         "joystick", "trackpad",
                                      "force_sensor", "scalar_constant", "grab"};
    if (std::ranges::count(direct_modes, mode) == 0) return {};
    if (input == "position") return {""};
    if (input == "touch") return {"/touch"};
    if (input == "force") return {"/force"};
    if (input == "pull" || input == "grab" || (input == "click" && has_threshold))
        return {"/value", "/click", "/force"};
    if (input == "click" || input == "value") return {"/click", "/value", "/force"};
    return {};
}

float threshold_of(const Json& source) {
    const auto parameters = source.find("parameters");
    const auto given = parameters ? parameters->find(threshold_key) : std::nullopt;
    if (!given) return 0;
    if (!given->is_text()) return static_cast<float>(given->number(0, 1));
    const std::string& text = given->text();
    float value = -1;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), value).ptr;
    if (end != text.data() + text.size() || !(value >= 0 && value <= 1))
        given->refuse("it must be a number from 0 to 1");
    return value;
}

struct BindingReader {
    std::string_view controller_type;
    const std::vector<const ControllerProfile*>& profiles;
    Draft& draft;

    void note(std::string_view output, std::string_view what) const {
        draft.problems.insert(fmt::format("'{}' on {}: {}", output, controller_type, what));
    }

    // Null if there is nothing to bind.
    DeclaredAction* target(const std::string& output) const {
        const auto found = draft.actions.find(output);
        if (found != draft.actions.end()) return &found->second;
        if (!draft.left_out.contains(output))
            note(output, "it is bound, but is not in the manifest");
        return nullptr;
    }

    // `choices` gives a profile's candidate paths, best first.
    template <class Choices>
    bool bind(DeclaredAction& action, Choices choices) const {
        bool is_bound = false;
        for (const ControllerProfile* profile : profiles) {
            for (const std::string& path : choices(*profile)) {
                if (!profile->has(path) || !can_bind(action.type, *parse_input_path(path)))
                    continue;
                action.bindings.push_back({path, std::string(profile->path)});
                is_bound = true;
                break;
            }
        }
        return is_bound;
    }

    void read_source(const Json& source) const {
        const auto inputs = source.find("inputs");
        if (!inputs) return;
        const std::string path = lower_case(source.at("path").text());
        const std::string mode = source.at("mode").text();
        const std::size_t name_start = path.rfind('/') + 1;
        const float threshold = threshold_of(source);
        for (const auto& [input, use] : inputs->members(64)) {
            const std::string output = lower_case(use.at("output").text());
            DeclaredAction* action = target(output);
            if (action == nullptr) continue;
            const Components components = components_for(mode, input, threshold > 0);
            const bool is_bound = bind(*action, [&](const ControllerProfile& profile) {
                std::vector<std::string> paths;
                for (const std::string_view component : components) {
                    paths.push_back(fmt::format("{}{}{}", path.substr(0, name_start),
                                                identifier_of(profile, path.substr(name_start)),
                                                component));
                }
                return paths;
            });
            if (!is_bound) {
                note(output,
                     fmt::format("'{}' of '{}' in the mode '{}' is left out", input, path, mode));
                continue;
            }
            if (input == "click" && threshold > 0) take_threshold(output, *action, threshold);
            note_parameters(output, source);
        }
    }

    void take_threshold(const std::string& output, DeclaredAction& action, float threshold) const {
        if (action.threshold == 0) action.threshold = threshold;
        if (action.threshold == threshold) return;
        note(output, fmt::format("an action has one threshold, so {} becomes {}", threshold,
                                 action.threshold));
    }

    void note_parameters(const std::string& output, const Json& source) const {
        const auto parameters = source.find("parameters");
        if (!parameters) return;
        std::string names;
        for (const auto& [name, value] : parameters->members(64)) {
            if (name != threshold_key) names += (names.empty() ? "" : ", ") + name;
        }
        if (!names.empty()) note(output, "these parameters are left out: " + names);
    }

    void read_pose_or_haptic(const Json& entry) const {
        const std::string output = lower_case(entry.at("output").text());
        DeclaredAction* action = target(output);
        if (action == nullptr) return;
        const std::string given = lower_case(entry.at("path").text());
        std::string path = given;
        std::string_view pose;
        if (const std::size_t start = given.find("/pose/"); start != given.npos) {
            pose = std::string_view(given).substr(start + 6);
            const bool is_aim = pose == "tip" || pose.ends_with("aim");
            path = given.substr(0, start) + (is_aim ? "/input/aim/pose" : "/input/grip/pose");
            if (is_aim || pose.ends_with("grip")) pose = {};
        }
        if (!bind(*action, [&](const ControllerProfile&) { return std::array{path}; })) {
            note(output, fmt::format("'{}' is left out", given));
        } else if (!pose.empty()) {
            draft.problems.insert(
                fmt::format("'{}': the pose '{}' becomes the grip pose", output, pose));
        }
    }
};

}  // namespace

void read_bindings(const Json& file, std::string_view controller_type,
                   const std::vector<const ControllerProfile*>& profiles, Draft& draft) {
    const BindingReader reader{controller_type, profiles, draft};
    for (const auto& [name, set] : file.at("bindings").members(max_actions)) {
        for (const Json& source : listed(set, "sources", max_bindings)) reader.read_source(source);
        for (const char* key : {"poses", "haptics"}) {
            for (const Json& entry : listed(set, key, max_bindings))
                reader.read_pose_or_haptic(entry);
        }
        for (const Json& chord : listed(set, "chords", max_bindings)) {
            reader.note(lower_case(chord.at("output").text()), "a chord is left out");
        }
    }
}

}  // namespace vergence::steamvr

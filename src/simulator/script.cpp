#include <vergence/simulator/script.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <vergence/core/files.hpp>
#include <vergence/math/heading.hpp>

#include "core/json.hpp"
#include "simulator/step_check.hpp"
#include "xr/profiles.hpp"

namespace vergence {
namespace {

constexpr std::size_t max_script_bytes = 64 << 20;
constexpr std::size_t max_step_entries = 64;
constexpr double max_script_number = 1e7;

template <class From, class To>
Pose<From, To> read_pose(const Json& field) {
    const std::size_t count = field.is_list() ? field.items(max_step_entries).size() : 0;
    if (count != 3 && count != 6) {
        field.refuse("expected [x, y, z] or [x, y, z, yaw, pitch, roll], in metres and degrees");
    }
    std::vector<float> n = field.numbers(count, max_script_number);
    n.resize(6);
    return {{n[0], n[1], n[2]},
            to_quaternion(Heading{degrees(n[3]), degrees(n[4]), degrees(n[5])})};
}

Vec2 read_pair(const Json& field) {
    const std::vector<float> numbers = field.numbers(2, max_script_number);
    return {numbers[0], numbers[1]};
}

Pose<Aim, Head> read_gaze(const Json& field) {
    const Vec2 angles = read_pair(field);
    return {{}, to_quaternion(Heading{degrees(angles.x), degrees(angles.y)})};
}

FingerCurls read_fingers(const Json& field) {
    FingerCurls curls{};
    std::ranges::copy(field.numbers(curls.size(), max_script_number), curls.begin());
    return curls;
}

std::vector<InputChange> read_input(const Json& field) {
    std::vector<InputChange> changes;
    for (const auto& [path, value] : field.members(max_step_entries)) {
        const auto input = parse_input_path(path);
        const bool is_whole = !input || input->component.empty();
        // A list for a misspelt stick is let through, so that the path gets the blame.
        if (is_whole && (value.is_list() || (input && input->is_two_dimensional()))) {
            changes.push_back({path, read_pair(value)});
        } else if (value.is_boolean()) {
            changes.push_back({path, {value.boolean() ? 1.0F : 0.0F}});
        } else {
            changes.push_back({path, {static_cast<float>(value.number(-1, 1))}});
        }
    }
    return changes;
}

std::vector<ScriptEvent> read_events(const Json& field) {
    std::vector<ScriptEvent> events;
    for (const Json& name : field.is_list() ? field.items(max_step_entries) : std::vector{field}) {
        const auto found = std::ranges::find(script_event_names, name.text());
        if (found == script_event_names.end()) {
            name.refuse(fmt::format("unknown event '{:.80}'; the events are {}", name.text(),
                                    fmt::join(script_event_names, ", ")));
        }
        events.push_back(static_cast<ScriptEvent>(found - script_event_names.begin()));
    }
    return events;
}

std::vector<TrackerPose> read_trackers(const Json& field) {
    std::vector<TrackerPose> trackers;
    for (const auto& [role, pose] : field.members(max_step_entries)) {
        trackers.push_back({role, read_pose<Model, Stage>(pose)});
    }
    return trackers;
}

struct StepKey {
    std::string_view name;
    void (*read)(const Json& field, ScriptStep& step);
};

// clang-format off
constexpr StepKey step_keys[] = {
    {"at", [](auto& field, auto& step) { step.at = seconds(field.number(0, max_script_number)); }},
    {"head", [](auto& field, auto& step) { step.head = read_pose<Head, Stage>(field); }},
    {"left", [](auto& field, auto& step) { step.hands.left = read_pose<Grip, Stage>(field); }},
    {"right", [](auto& field, auto& step) { step.hands.right = read_pose<Grip, Stage>(field); }},
    {"input", [](auto& field, auto& step) { step.input = read_input(field); }},
    {"event", [](auto& field, auto& step) { step.events = read_events(field); }},
    {"trackers", [](auto& field, auto& step) { step.trackers = read_trackers(field); }},
    {"gaze", [](auto& field, auto& step) { step.gaze = read_gaze(field); }},
    {"left_fingers", [](auto& field, auto& step) { step.fingers.left = read_fingers(field); }},
    {"right_fingers", [](auto& field, auto& step) { step.fingers.right = read_fingers(field); }},
    {"aim", [](auto& field, auto& step) { step.aim = read_pose<Aim, Grip>(field); }},
    {"profile", [](auto& field, auto& step) { step.profile = field.text(); }},
    {"controller_models", [](auto& field, auto& step) { step.controller_models = field.boolean(); }},
    {"play_area", [](auto& field, auto& step) { step.play_area = read_pair(field); }},
    {"ipd_mm", [](auto& field, auto& step) {
        step.eye_distance = static_cast<float>(field.number(10, 200) / 1000);
    }},
    {"hidden_percent", [](auto& field, auto& step) {
        step.hidden_share = static_cast<float>(field.number(0, 90) / 100);
    }},
    {"missed_frames", [](auto& field, auto& step) {
        step.missed_frames = static_cast<std::uint32_t>(field.whole_number(0, 100'000));
    }},
    {"comment", [](auto& field, auto& /*step*/) { field.text(); }},
};
// clang-format on

ScriptStep read_step(const Json& object, StepCheck& check) {
    ScriptStep step;
    for (const auto& [name, field] : object.members(max_step_entries)) {
        const auto* key = std::ranges::find(step_keys, name, &StepKey::name);
        if (key == std::end(step_keys)) {
            std::vector<std::string_view> known;
            for (const StepKey& other : step_keys) known.push_back(other.name);
            field.refuse(fmt::format("unknown key; a step may have {}", fmt::join(known, ", ")));
        }
        if (!field.is_null()) key->read(field, step);
    }
    object.at("at");
    try {
        check.next(step);
    } catch (const Error& error) {
        object.refuse(error.what());
    }
    return step;
}

}  // namespace

Script parse_script(std::string_view json, std::string_view name) {
    const Json root = Json::parse(json, fmt::format("script '{}'", name));
    Script script;
    StepCheck check;
    for (const Json& object : root.at("steps").items(max_script_steps)) {
        script.push_back(
            read_step(object.called(fmt::format("step {}", script.size() + 1)), check));
    }
    return script;
}

Script load_script(const std::string& path) {
    return parse_script(read_file(path, max_script_bytes), path);
}

}  // namespace vergence

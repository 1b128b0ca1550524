#include <algorithm>
#include <set>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <vergence/core/files.hpp>
#include <vergence/simulator/simulator.hpp>

#include "support/errors.hpp"
#include "support/folders.hpp"
#include "support/messages.hpp"
#include "xr/manifest_reading.hpp"
#include "xr/profiles.hpp"

namespace vergence::test {
namespace {

bool names_problem(const Actions& declared, std::string_view words) {
    return std::ranges::any_of(declared.problems(), [&](const std::string& problem) {
        return problem.find(words) != problem.npos;
    });
}

template <class Handle>
std::set<std::string> paths_of(const Actions& declared, const char* set, const char* name,
                               std::string_view profile) {
    std::set<std::string> paths;
    for (const Binding& binding : declared.all()[declared.find<Handle>(set, name).index].bindings) {
        if (binding.profile.ends_with(profile))
            paths.insert(binding.path.substr(std::string_view("/user/hand/").size()));
    }
    return paths;
}

Actions real_manifest(const char* name) {
    return load_actions(data_file(std::string("input/openvr/") + name));
}

TEST(Manifest, DeclaresSetsActionsAndBindings) {
    const Actions declared = load_actions(source_file("tests/conformance/actions.json"));
    EXPECT_TRUE(declared.problems().empty());
    const ActionSetDescription& driving = declared.sets()[declared.find_set("driving").index];
    EXPECT_EQ(driving.priority, 1U);
    EXPECT_FALSE(driving.active);
    EXPECT_EQ(driving.localized.at("de_DE"), "Fahren");
    EXPECT_EQ(declared.all()[declared.find<ButtonAction>("default", "hard_pull").index].threshold,
              0.9F);
    EXPECT_EQ(paths_of<HapticAction>(declared, "driving", "rumble", ""),
              std::set<std::string>{"left/output/haptic"});
}

TEST(Manifest, AFaultIsRefusedWithItsPlace) {
    const ScratchFolder folder;
    const auto refuses = [&](std::string_view text, std::string_view words,
                             ErrorCode code = ErrorCode::invalid_file) {
        return fails_with(code, words, [&] { load_actions(folder.write("actions.json", text)); });
    };
    const auto with = [](std::string_view action) {
        return fmt::format(R"({{"sets": [{{"name": "a", "actions": [{}]}}]}})", action);
    };
    EXPECT_TRUE(refuses("{", "not valid JSON"));
    EXPECT_TRUE(refuses("{}", "sets"));
    EXPECT_TRUE(
        refuses(R"({"version": 2, "sets": [], "new": 1})", "version 2", ErrorCode::unsupported));
    EXPECT_TRUE(refuses(with(R"({"name": "b", "type": "lever"})"), "'lever' is not button"));
    EXPECT_TRUE(refuses(with(R"({"name": "B", "type": "button"})"), "[0]: 'B' cannot name"));
    EXPECT_TRUE(refuses(with(R"({"name": "b", "type": "button", "binding": []})"),
                        "'binding' is not one of its fields"));
    EXPECT_TRUE(
        refuses(std::string(max_manifest_bytes + 1, ' '), "actions.json", ErrorCode::over_limit));

    EXPECT_TRUE(
        refuses(R"({"actions": [{"name": "jump", "type": "boolean"}]})", "/actions/SET/in/NAME"));
    EXPECT_TRUE(refuses(R"({"actions": [{"name": "/actions/a/in/b", "type": "lever"}]})",
                        "'lever' is no type"));
    const auto bound_by = [](std::string_view url) {
        return fmt::format(
            R"({{"version": 7, "actions": [], "default_bindings": [{{"controller_type": "knuckles", "binding_url": "{}"}}]}})",
            url);
    };
    EXPECT_TRUE(refuses(bound_by("absent.json"), "absent.json", ErrorCode::unreadable_file));
    EXPECT_TRUE(refuses(bound_by("a/../../b.json"), "not in the manifest's folder"));
}

TEST(SteamVrManifest, WhatIsWrittenReadsBackAsTheSameBindings) {
    const ScratchFolder folder;
    const Actions written = load_actions(source_file("tests/conformance/actions.json"));
    EXPECT_EQ(write_steamvr_manifest(written, folder.path()), std::vector<std::string>{});
    const Actions read = load_actions(folder.file("actions.json"));
    EXPECT_TRUE(read.problems().empty()) << read.problems().front();
    ASSERT_EQ(read.all().size(), written.all().size());
    EXPECT_EQ(read.sets()[1].localized, written.sets()[1].localized);
    for (std::size_t i = 0; i < written.all().size(); ++i) {
        const auto& found = read.all()[i].bindings;
        EXPECT_LE(found.size(), written.all()[i].bindings.size()) << written.all()[i].name;
        for (const Binding& binding : written.all()[i].bindings) {
            if (find_profile(binding.profile)->steamvr_type.empty()) continue;
            EXPECT_EQ(std::ranges::count(found, binding), 1)
                << binding.profile << " " << binding.path;
        }
    }
}

TEST(SteamVrManifest, WhatSteamVrCannotExpressIsNamed) {
    const ScratchFolder folder;
    Actions declared;
    declared.add_value({.name = "sideways", .bindings = {{"/user/hand/left/input/thumbstick/x"}}});
    const auto problems = write_steamvr_manifest(declared, folder.path());
    ASSERT_EQ(problems.size(), 1U);
    EXPECT_NE(problems[0].find("'sideways' is not bound to '/user/hand/left/input/thumbstick/x'"),
              std::string::npos);
}

std::set<std::string> source_paths(const std::string& file) {
    std::set<std::string> paths;
    for (const auto& [name, set] :
         Json::parse_foreign(read_file(file, 1 << 20), file).at("bindings").members(100)) {
        for (const Json& source : listed(set, "sources", 1000))
            paths.insert(source.at("path").text());
    }
    return paths;
}

TEST(SteamVrManifest, TheDefaultBindingsUseSourcesThatRealBindingFilesUse) {
    SKIP_WITHOUT_TEST_DATA();
    const ScratchFolder folder;
    write_steamvr_manifest({}, folder.path());
    for (const auto& [type, real] : {std::pair{"knuckles", "knuckles"},
                                     {"vive_controller", "vive"},
                                     {"oculus_touch", "touch"},
                                     {"holographic_controller", "holographic_controller"}}) {
        auto known =
            source_paths(data_file(fmt::format("input/openvr/lovr/bindings_{}.json", real)));
        known.merge(source_paths(
            data_file(fmt::format("input/openvr/steamvr_unity_plugin/bindings_{}.json", type))));
        // SteamVR keeps the Touch's menu button for its dashboard, so none of them binds it.
        known.insert("/user/hand/left/input/system");
        for (const std::string& path :
             source_paths(folder.file(fmt::format("bindings_{}.json", type)))) {
            EXPECT_TRUE(known.contains(path)) << type << " " << path;
        }
    }
}

TEST(SteamVrManifest, FourRealOnesLoadAndSayWhatIsLeftOut) {
    SKIP_WITHOUT_TEST_DATA();
    using Paths = std::set<std::string>;
    const Actions hello = real_manifest("hellovr/hellovr_actions.json");
    EXPECT_EQ(hello.all().size(), Actions().all().size() + 8);
    EXPECT_EQ(paths_of<ButtonAction>(hello, "demo", "triggerhaptic", "touch_controller"),
              (Paths{"left/input/squeeze/value", "right/input/squeeze/value"}));
    EXPECT_EQ(
        hello.all()[hello.find<ButtonAction>("demo", "hidecubes").index].localized.at("en_US"),
        "Hide Cubes");
    EXPECT_TRUE(names_problem(hello, "the pose 'raw' becomes the grip pose"));

    const Actions godot = real_manifest("godot_openvr/actions.json");
    EXPECT_EQ(godot.all().size(), Actions().all().size() + 13);
    EXPECT_EQ(paths_of<PoseAction>(godot, "godot", "aim", "index_controller"),
              (Paths{"left/input/aim/pose", "right/input/aim/pose"}));
    EXPECT_TRUE(names_problem(godot, "'/actions/godot/in/left_hand' is left out: fingers are in"));

    const Actions lovr = real_manifest("lovr/actions.json");
    EXPECT_EQ(paths_of<Axis2dAction>(lovr, "lovr", "leftthumbstickaxis", "touch_controller"),
              Paths{"left/input/thumbstick"});

    const Actions unity = real_manifest("steamvr_unity_plugin/actions.json");
    EXPECT_EQ(unity.sets().size(), 4U);
    EXPECT_TRUE(names_problem(unity, "in the mode 'dpad' is left out"));
    EXPECT_TRUE(names_problem(unity, "'vive_tracker_camera' are left out"));
    EXPECT_TRUE(names_problem(unity, "'logitech_stylus' are left out"));
}

TEST(SteamVrManifest, ARealOneDrivesTheSimulator) {
    SKIP_WITHOUT_TEST_DATA();
    const Messages messages;
    Simulator simulator(
        {}, {.log = messages.log(), .actions = real_manifest("steamvr_unity_plugin/actions.json")});
    simulator.set_input("/user/hand/right/input/trigger", {0.25F, 0});
    const auto throttle = simulator.actions().find<ValueAction>("buggy", "throttle");
    EXPECT_EQ(simulator.wait_frame().input(throttle).value, 0.25F);
    EXPECT_TRUE(messages.has("dpad"));
}

}  // namespace
}  // namespace vergence::test

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include <vergence/core/files.hpp>

#include "core/json.hpp"
#include "support/errors.hpp"
#include "support/folders.hpp"
#include "xr/localized.hpp"
#include "xr/profiles.hpp"

namespace vergence::test {
namespace {

Json registered_profiles() {
    const std::string path = data_file("input/openxr_interaction_profiles.json");
    return Json::parse(read_file(path, 1 << 20), path).at("profiles");
}

std::set<std::string> registered_paths(const Json& profile) {
    std::set<std::string> paths;
    for (const Json& path : profile.at("base_binding_paths").items(1000)) paths.insert(path.text());
    return paths;
}

TEST(Actions, TheKnownControllersHaveExactlyTheRegistrysPaths) {
    SKIP_WITHOUT_TEST_DATA();
    const Json registry = registered_profiles();
    std::set<std::string> any_path;
    for (const auto& [name, profile] : registry.members(100))
        any_path.merge(registered_paths(profile));
    for (const ControllerProfile& profile : controller_profiles()) {
        const Json registered = registry.at(std::string(profile.path));
        const auto paths = registered_paths(registered);
        for (const std::string& path : any_path) {
            EXPECT_EQ(profile.has(path), paths.contains(path)) << profile.path << " " << path;
        }
        EXPECT_EQ(registered.at("provided_by").items(4).back().at("name").text(),
                  profile.extension.empty() ? "XR_VERSION_1_0" : profile.extension);
    }
    const auto tracker_paths =
        registered_paths(registry.at("/interaction_profiles/htc/vive_tracker_htcx"));
    for (const char* role : tracker_roles) {
        EXPECT_TRUE(tracker_paths.contains(std::string("/user/vive_tracker_htcx/role/") + role +
                                           "/input/grip/pose"));
    }
}

TEST(Actions, EveryDefaultBindingIsInTheRegistry) {
    SKIP_WITHOUT_TEST_DATA();
    const Json registry = registered_profiles();
    const Actions declared;
    for (const DeclaredAction& action : declared.all()) {
        for (const Binding& binding : action.bindings) {
            EXPECT_TRUE(registered_paths(registry.at(binding.profile)).contains(binding.path))
                << binding.path;
        }
    }
}

TEST(Actions, EveryControllerCanPointSelectAndMoveWithoutADeclaration) {
    const Actions declared;
    EXPECT_TRUE(declared.problems().empty());
    EXPECT_EQ(declared.find<ButtonAction>("default", "grab"), actions::grab);
    EXPECT_EQ(declared.find<Axis2dAction>("default", "stick"), actions::stick);
    EXPECT_EQ(declared.find<HapticAction>("default", "vibration"), actions::vibration);
    for (const ControllerProfile& profile : controller_profiles()) {
        const auto hands_with = [&](auto action) {
            return std::ranges::count(declared.all()[action.index].bindings, profile.path,
                                      &Binding::profile);
        };
        SCOPED_TRACE(profile.path);
        EXPECT_EQ(hands_with(actions::select) + hands_with(actions::grip) +
                      hands_with(actions::aim) + hands_with(actions::vibration),
                  8);
        EXPECT_GE(hands_with(actions::menu), 1);
        if (profile.path.ends_with("simple_controller")) continue;
        EXPECT_EQ(
            hands_with(actions::grab) + hands_with(actions::stick) + hands_with(actions::primary),
            6);
    }
}

TEST(Actions, ABindingWithNoProfileGoesToEveryHandThatHasThePath) {
    Actions declared;
    const auto jump =
        declared.add_button({.name = "jump", .bindings = {{"/user/hand/*/input/a/click"}}});
    const auto& bindings = declared.all()[jump.index].bindings;
    const auto hands_on = [&](std::string_view profile) {
        return std::ranges::count(bindings, profile, &Binding::profile);
    };
    EXPECT_EQ(hands_on(touch_profile), 1);
    EXPECT_EQ(hands_on("/interaction_profiles/valve/index_controller"), 2);
    EXPECT_EQ(hands_on("/interaction_profiles/htc/vive_controller"), 0);
}

TEST(Actions, ABadPathIsNamedAndCostsOnlyItself) {
    Actions declared;
    const std::vector<Binding> bindings{
        {"/user/hand/right/input/triger/value"},
        {"trigger"},
        {"/user/hand/left/input/grip/pose"},
        {"/user/hand/left/input/a/click", std::string(touch_profile)},
        {"/user/hand/right/input/b/click", std::string(touch_profile)}};
    const auto fire = declared.add_button({.name = "fire", .bindings = bindings});
    EXPECT_EQ(declared.all()[fire.index].bindings, std::vector{bindings.back()});
    ASSERT_EQ(declared.problems().size(), 4U);
    for (std::size_t i = 0; i < 4; ++i) {
        EXPECT_NE(declared.problems()[i].find("'" + bindings[i].path + "'"), std::string::npos);
    }
}

TEST(Actions, ABadDeclarationIsRefusedAndAddsNothing) {
    Actions declared;
    const auto refuses = [](std::string_view words, auto declare) {
        return fails_with(ErrorCode::bad_argument, words, declare);
    };
    EXPECT_TRUE(refuses("'Jump' cannot name", [&] { declared.add_button({"Jump"}); }));
    EXPECT_TRUE(refuses("1 to 48", [&] { declared.add_button({std::string(49, 'a')}); }));
    EXPECT_TRUE(refuses("already has", [&] { declared.add_button({"grab"}); }));
    EXPECT_TRUE(refuses("not declared", [&] { declared.add_button({"jump", ActionSet{3}}); }));
    EXPECT_TRUE(
        refuses("threshold", [&] { declared.add_button({.name = "jump", .threshold = 2}); }));
    EXPECT_TRUE(refuses("already", [&] { declared.add_set({"default"}); }));
    EXPECT_TRUE(refuses("own use", [&] { declared.add_set({"vergence"}); }));
    EXPECT_TRUE(
        refuses("priority", [&] { declared.add_set({.name = "top", .priority = 1 << 16}); }));
    EXPECT_TRUE(refuses("type value, not button",
                        [&] { declared.find<ButtonAction>("default", "trigger"); }));
    EXPECT_TRUE(
        refuses("no action named 'jump'", [&] { declared.find<ButtonAction>("default", "jump"); }));
    EXPECT_EQ(declared.all().size(), Actions().all().size());
    EXPECT_EQ(declared.sets().size(), 1U);
}

TEST(Actions, ALocalisedNameFallsBackToTheLanguageAndThenToEnglish) {
    const LocalizedNames names{
        {"de_DE", "Springen"}, {"en_US", "Jump"}, {"pt_BR", "Pular"}, {"pt_PT", "Saltar"}};
    EXPECT_EQ(localized_name(names, "pt_PT", "jump"), "Saltar");
    EXPECT_EQ(localized_name(names, "de_AT", "jump"), "Springen");
    EXPECT_EQ(localized_name(names, "ja_JP", "jump"), "Jump");
    EXPECT_EQ(localized_name({}, "ja_JP", "jump"), "jump");
}

}  // namespace
}  // namespace vergence::test

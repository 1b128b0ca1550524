#include "simulator/headset_profiles.hpp"

#include <algorithm>

#include <vergence/math/heading.hpp>

namespace vergence {
namespace {

struct EyeFigures {
    std::array<double, 4> tangents{};  // Left, right, down, up.
    std::array<double, 3> position{};  // Right, up, back, in metres.
    std::array<double, 3> turn{};      // Yaw, pitch, roll, in degrees.
};

struct Profile {
    std::string_view key;
    std::string_view name;
    double refresh_hz;
    PixelSize view_size;
    double hidden_percent;
    EyeFigures left;
    EyeFigures right;
};

// Measurements from the HMD Geometry Database by Richard Musil and contributors,
// https://github.com/risa2000/hmdgdb (CC BY-SA 4.0). The view size and the distance between the
// eyes are one owner's settings.
// clang-format off
constexpr Profile real_profiles[] = {
    {"beyond", "Bigscreen Beyond", 90, {2688, 2688}, 0,
     {{-1.148998, 0.826657, -1.214069, 0.781518}, {-0.032, 0, 0}},
     {{-0.839683, 1.132638, -1.210162, 0.784913}, {0.032, 0, 0}}},
    {"index", "Valve Index", 144, {2468, 2740}, 24.88,
     {{-1.27912, 1.258676, -1.408557, 1.413973}, {-0.029, 0, 0}, {5, 0, 0}},
     {{-1.257541, 1.281748, -1.407222, 1.41572}, {0.029, 0, 0}, {-5, 0, 0}}},
    {"index-parallel", "Valve Index (parallel projection)", 144, {2468, 2740}, 24.88,
     {{-1.538816, 1.05501, -1.408557, 1.413973}, {-0.034772, 0, 0}},
     {{-1.054081, 1.542173, -1.407222, 1.41572}, {0.034772, 0, 0}}},
    {"odyssey-plus", "Samsung Odyssey+", 90, {1716, 1868}, 13.18,
     {{-1.329517, 0.943054, -1.405914, 1.435611}, {-0.036036, -0.00021, -0.00017}, {-0.0567, -0.2304, -0.0862}},
     {{-0.942702, 1.335684, -1.405914, 1.435611}, {0.036036, 0.000101, 0.0001}, {0.0561, 0.2303, 0.086}}},
    {"pico4", "PICO 4", 90, {2160, 2160}, 0,
     {{-1.279942, 1.279942, -1.279942, 1.279942}, {-0.032, 0, 0}},
     {{-1.279942, 1.279942, -1.279942, 1.279942}, {0.032, 0, 0}}},
    {"pimax-5k-plus", "Pimax 5K Plus (large FOV)", 90, {3412, 2104}, 3.49,
     {{-2.769231, 1.346154, -1.269841, 1.269841}, {-0.035, 0, 0}, {10, 0, 0}},
     {{-1.346154, 2.769231, -1.269841, 1.269841}, {0.035, 0, 0}, {-10, 0, 0}}},
    {"pimax-5k-plus-parallel", "Pimax 5K Plus (large FOV, parallel projection)", 90, {5560, 2632}, 13.87,
     {{-5.756303, 0.945419, -1.586718, 1.586718}, {-0.035, 0, 0}},
     {{-0.945419, 5.756303, -1.586718, 1.586718}, {0.035, 0, 0}}},
    {"pimax-8k", "Pimax 8K (large FOV)", 80, {3024, 1920}, 3.49,
     {{-2.769231, 1.346154, -1.306135, 1.306135}, {-0.033502, 0, 0}, {10, 0, 0}},
     {{-1.346154, 2.769231, -1.306135, 1.306135}, {0.033502, 0, 0}, {-10, 0, 0}}},
    {"pimax-crystal", "Pimax Crystal", 120, {4312, 5100}, 3.49,
     {{-1.264092, 0.889501, -1.274264, 1.274264}, {-0.034031, 0, 0}},
     {{-0.889501, 1.264092, -1.274264, 1.274264}, {0.034031, 0, 0}}},
    {"psvr2", "Sony PS VR2", 90, {3400, 3468}, 2.34,
     {{-1.841771, 0.947191, -1.328981, 1.328981}, {-0.036, 0, 0}},
     {{-0.947191, 1.841771, -1.328981, 1.328981}, {0.036, 0, 0}}},
    {"quest2", "Oculus Quest 2", 72, {2352, 2368}, 7.12,
     {{-1.279942, 1, -1.191754, 1.110613}, {-0.03175, 0, 0}},
     {{-1, 1.279942, -1.191754, 1.110613}, {0.03175, 0, 0}}},
    {"quest3", "Meta Quest 3", 72, {2064, 2240}, 10.66,
     {{-1.376382, 0.8391, -1.428148, 0.965689}, {-0.034147, 0, 0}},
     {{-0.8391, 1.376382, -1.428148, 0.965689}, {0.034147, 0, 0}}},
    {"reverb-g2", "HP Reverb G2", 90, {2248, 2192}, 16.51,
     {{-1.167639, 0.991869, -1.056352, 1.056971}, {-0.034, 3e-06, 3.9e-05}, {-0.0514, -0.1266, -0.1218}},
     {{-0.99348, 1.172087, -1.054743, 1.056776}, {0.034, -3e-06, -3.8e-05}, {0.0511, 0.1268, 0.1217}}},
    {"rift-cv1", "Oculus Rift CV1", 90, {1344, 1600}, 10.03,
     {{-0.964926, 0.715264, -1.110925, 0.889498}, {-0.030274, 0, 0}},
     {{-0.715264, 0.964926, -1.110925, 0.889498}, {0.030274, 0, 0}}},
    {"starvr-one", "StarVR One (normal FOV)", 90, {5720, 4304}, 28.19,
     {{-2.652607, 2.652607, -1.996019, 1.996019}, {-0.0375, 0, 0}, {24.247, 0, 0}},
     {{-2.652607, 2.652607, -1.996019, 1.996019}, {0.0375, 0, 0}, {-24.247, 0, 0}}},
    {"varjo-aero", "Varjo Aero", 90, {4148, 3556}, 5.83,
     {{-1.575568, 0.710474, -1.115883, 0.804051}, {-0.0315, 0, 0}},
     {{-0.716088, 1.552822, -1.113703, 0.802669}, {0.0315, 0, 0}}},
    {"vive", "HTC Vive", 90, {1852, 2056}, 19.1,
     {{-1.397283, 1.25051, -1.477517, 1.464221}, {-0.0362, 0, 0.015}},
     {{-1.247887, 1.394608, -1.475235, 1.460934}, {0.0362, 0, 0.015}}},
};
// clang-format on

View view_of(const EyeFigures& eye) {
    const auto narrow = [](double value) { return static_cast<float>(value); };
    const auto [left, right, down, up] = eye.tangents;
    const auto [x, y, z] = eye.position;
    const auto [yaw, pitch, roll] = eye.turn;
    constexpr AxisChange to_house(axes::openvr, Head::axes);
    return {{Point<Head>(to_house.point(Vec3{narrow(x), narrow(y), narrow(z)})),
             to_quaternion(Heading{degrees(yaw), degrees(pitch), degrees(roll)})},
            {narrow(left), narrow(right), narrow(down), narrow(up)}};
}

Headset headset_of(const Profile& profile) {
    Headset headset{.name = std::string(profile.name),
                    .refresh_hz = profile.refresh_hz,
                    .view_size = profile.view_size,
                    .views = {view_of(profile.left), view_of(profile.right)}};
    const auto share = static_cast<float>(profile.hidden_percent / 100);
    for (const View& view : headset.views) {
        headset.hidden_areas.push_back(rounded_hidden_area(view.tangents, share));
    }
    return headset;
}

// The next three are made up, each to stand for a kind of device.

Headset mono_headset() {
    return {.name = "Generic single view",
            .refresh_hz = 60,
            .view_size = {1280, 720},
            .views = {{.tangents = {-0.8F, 0.8F, -0.45F, 0.45F}}},
            .hidden_areas = {{}}};
}

Headset quad_view_headset() {
    const Pose<Eye, Head> left{{-0.032F, 0, 0}}, right{{0.032F, 0, 0}};
    Headset headset{.name = "Generic quad views",
                    .refresh_hz = 90,
                    .view_size = {1440, 1440},
                    .views = {{left, {-1.4F, 0.9F, -1.2F, 1.1F}},
                              {right, {-0.9F, 1.4F, -1.2F, 1.1F}},
                              {left, {-0.3F, 0.4F, -0.4F, 0.3F}},
                              {right, {-0.4F, 0.3F, -0.4F, 0.3F}}}};
    headset.hidden_areas = {rounded_hidden_area(headset.views[0].tangents, 0.06F),
                            rounded_hidden_area(headset.views[1].tangents, 0.06F),
                            {},
                            {}};
    return headset;
}

Headset see_through_headset() {
    const Tangents tangents{-0.4F, 0.4F, -0.3F, 0.25F};
    return {.name = "Generic see-through glasses",
            .refresh_hz = 60,
            .view_size = {1440, 990},
            .views = {{{{-0.032F, 0, 0}}, tangents}, {{{0.032F, 0, 0}}, tangents}},
            .hidden_areas = {{}, {}},
            .see_through = true};
}

constexpr std::pair<std::string_view, Headset (*)()> generic_profiles[] = {
    {"mono", mono_headset}, {"quad-view", quad_view_headset}, {"see-through", see_through_headset}};

}  // namespace

std::vector<std::string_view> headset_names() {
    std::vector<std::string_view> names;
    for (const Profile& profile : real_profiles) names.push_back(profile.key);
    for (const auto& [key, make] : generic_profiles) names.push_back(key);
    std::sort(names.begin(), names.end());
    return names;
}

std::optional<Headset> built_in_headset(std::string_view name) {
    for (const Profile& profile : real_profiles) {
        if (profile.key == name) return headset_of(profile);
    }
    for (const auto& [key, make] : generic_profiles) {
        if (key == name) return make();
    }
    return std::nullopt;
}

}  // namespace vergence

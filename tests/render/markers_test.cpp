// Checks where things land against Valve's chain, worked out here in doubles from the headset
// files.
#include <filesystem>
#include <fstream>

#include <nlohmann/json.hpp>

#include "render/studio.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

// OpenVR's conventions throughout: column vectors, +Y up, -Z forward.
using Triple = std::array<double, 3>;
using Rigid = std::array<std::array<double, 4>, 3>;

Triple forwards(const Rigid& m, const Triple& p) {
    Triple result{};
    for (int i = 0; i < 3; ++i)
        result[i] = m[i][0] * p[0] + m[i][1] * p[1] + m[i][2] * p[2] + m[i][3];
    return result;
}

Triple backwards(const Rigid& m, const Triple& p) {
    Triple result{};
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) result[i] += m[j][i] * (p[j] - m[j][3]);
    }
    return result;
}

struct HeadPose {
    Triple position;
    double yaw, pitch, roll;  // Degrees.

    // Ry(yaw) Rx(pitch) Rz(-roll).
    Rigid matrix() const {
        const double k = std::acos(-1.0) / 180;
        const double cy = std::cos(yaw * k), sy = std::sin(yaw * k), cp = std::cos(pitch * k),
                     sp = std::sin(pitch * k);
        const double cr = std::cos(roll * k), sr = -std::sin(roll * k);
        return {{{cy * cr + sy * sp * sr, -cy * sr + sy * sp * cr, sy * cp, position[0]},
                 {cp * sr, cp * cr, -sp, position[1]},
                 {-sy * cr + cy * sp * sr, sy * sr + cy * sp * cr, cy * cp, position[2]}}};
    }
};

struct EyeGeometry {
    explicit EyeGeometry(const nlohmann::json& eye)
        : to_head(eye["eye_to_head"].get<Rigid>()),
          left(eye["tan"]["left"]),
          right(eye["tan"]["right"]),
          bottom(eye["tan"]["bottom"]),
          top(eye["tan"]["top"]) {}

    // From the top left, 0 to 1, and the distance ahead.
    Triple project(const Rigid& head, const Triple& point) const {
        const auto [x, y, z] = backwards(to_head, backwards(head, point));
        const double clip_x = 2 / (right - left) * x + (right + left) / (right - left) * z;
        const double clip_y = 2 / (top - bottom) * y + (top + bottom) / (top - bottom) * z;
        return {(1 + clip_x / -z) / 2, (1 - clip_y / -z) / 2, -z};
    }

    Triple point_at(const Rigid& head, double across, double down, double ahead) const {
        return forwards(head, forwards(to_head, {(left + across * (right - left)) * ahead,
                                                 (top + down * (bottom - top)) * ahead, -ahead}));
    }

    Rigid to_head;
    double left, right, bottom, top;
};

template <class Space>
Point<Space> in_house_axes(const Triple& p) {
    return {static_cast<float>(p[0]), static_cast<float>(-p[2]), static_cast<float>(p[1])};
}

// The mean of the pixels of one colour, or nothing.
std::optional<std::array<double, 2>> center_of(const Image& view, const Pixel& color) {
    double x = 0, y = 0, count = 0;
    for (auto pixel = view.pixels.begin();
         (pixel = std::find(pixel, view.pixels.end(), color)) != view.pixels.end(); ++pixel) {
        const auto [row, column] =
            std::div(static_cast<int>(pixel - view.pixels.begin()), static_cast<int>(view.width));
        x += column + 0.5;
        y += row + 0.5;
        ++count;
    }
    if (count == 0) return std::nullopt;
    return std::array{x / count, y / count};
}

class Markers : public ::testing::Test {
protected:
    static constexpr std::array<Pixel, 5> colors{red, green, blue, white, {255, 255, 0, 255}};

    Markers() {
        studio.size = {160, 128};
        studio.settings.mask = false;
        studio.settings.lod_error = 0;
        for (const Pixel& color : colors) {
            nodes.push_back(studio.add(make_quad({2, 2}),
                                       unlit(Color::from_srgb(color[0], color[1], color[2])), {}));
        }
    }

    void check(const std::array<EyeGeometry, 2>& eyes, const HeadPose& pose) {
        const Rigid head = pose.matrix();
        studio.look_from(in_house_axes<World>(pose.position), degrees(pose.yaw),
                         degrees(pose.pitch), degrees(pose.roll));
        // The first two are at the outer edges: 92 degrees to the side on StarVR.
        const std::array points{eyes[0].point_at(head, 0.025, 0.5, 0.6),
                                eyes[1].point_at(head, 0.975, 0.4, 0.6),
                                forwards(head, {0, 0, -0.5}), forwards(head, {0.9, 1.2, -3}),
                                forwards(head, {-8, -11, -30})};
        for (std::size_t i = 0; i < points.size(); ++i) {
            const EyeGeometry& eye = eyes[i % 2];
            const auto radius = static_cast<float>(eye.project(head, points[i])[2] *
                                                   (eye.right - eye.left) * 0.009);
            // Square to the eye, since a ball would smear out at the edge of a wide view.
            const Quat facing = decompose(studio.viewpoint.views[i % 2].eye_to_head *
                                          studio.viewpoint.head_to_world)
                                    .rotation;
            studio.scene.set_placement(
                nodes[i], {in_house_axes<Parent>(points[i]), facing, {radius, radius, radius}});
        }
        for (const StereoMode mode : stereo_modes) {
            studio.settings.stereo = mode;
            const Image picture = studio.picture();

            for (std::uint32_t eye = 0; eye < 2; ++eye) {
                const Image view = view_of(picture, eye, 2);
                for (std::size_t i = 0; i < points.size(); ++i) {
                    SCOPED_TRACE(::testing::Message() << "mode " << static_cast<int>(mode)
                                                      << " eye " << eye << " marker " << i);
                    check_marker(view, colors[i], eyes[eye].project(head, points[i]));
                }
            }
        }
    }

    void check_marker(const Image& view, const Pixel& color, const Triple& expected) {
        const auto found = center_of(view, color);
        const double from_middle = std::abs(expected[0] - 0.5);
        if (expected[2] < 0 || from_middle > 0.52) {
            ++unseen;
            EXPECT_FALSE(found);
        } else if (from_middle < 0.48) {
            ASSERT_TRUE(found);
            EXPECT_LT(std::hypot((*found)[0] - expected[0] * view.width,
                                 (*found)[1] - expected[1] * view.height),
                      1);
        }
    }

    Studio studio;
    std::vector<Node> nodes;
    int unseen = 0;
};

TEST_F(Markers, LandWithinAPixelOfValvesChainOnEveryHeadsetInEveryMode) {
    SKIP_WITHOUT_TEST_DATA();
    int headsets = 0;
    for (const auto& entry : std::filesystem::directory_iterator(data_file("headsets"))) {
        if (entry.path().extension() != ".json") continue;
        SCOPED_TRACE(entry.path().filename().string());
        ++headsets;
        const auto file = nlohmann::json::parse(std::ifstream(entry.path()));
        const std::array eyes{EyeGeometry(file["eyes"]["left"]),
                              EyeGeometry(file["eyes"]["right"])};
        studio.wear(entry.path().string());
        check(eyes, {{0.5, 1.7, 2}, 30, -10, 15});
        check(eyes, {{-120, 3, -75}, -140, 55, -40});
    }
    EXPECT_EQ(headsets, 17);
    EXPECT_GE(unseen, 15 * 2 * 3 * 2);  // On all but two, each eye has a marker to itself.
}

}  // namespace
}  // namespace vergence::test

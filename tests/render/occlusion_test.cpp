#include <algorithm>
#include <random>

#include "render/studio.hpp"

namespace vergence::test {
namespace {

class Occlusion : public ::testing::Test, public Studio {
protected:
    Occlusion() {
        wear("index");
        size = {96, 80};
        settings.lod_error = 0;
    }

    // A crowd of small things that `wall` mostly hides.
    void add_crowd(int count, float nearest) {
        std::minstd_rand random(4);
        const auto number = [&](float low, float high) {
            return std::uniform_real_distribution(low, high)(random);
        };
        const std::array meshes{
            scene.add(make_sphere(0.3F, 8)), scene.add(make_box({0.8F, 0.1F, 0.1F})),
            scene.add(Mesh{.positions = {{0, 0, 0}, {0.6F, 0, 0}, {0, 0, 0.6F}}})};
        for (int i = 0; i < count; ++i) {
            const Quat around = rotation_z(degrees(number(0, 360)));
            scene.add_node(
                {meshes[i % 3], scene.add(unlit({0.2F, number(0, 1), number(0, 1)})),
                 Point<Parent>(rotate(Vec3{0, number(nearest, 12), number(-4, 4)}, around)),
                 around});
        }
    }

    // Draws a series of frames with and without, and returns the share of triangles that were
    // hidden.
    template <class Pose>
    double compare(int frames, Pose pose) {
        std::vector<Image> expected;
        double drawn = 0;
        double hidden = 0;
        for (const bool is_on : {false, true}) {
            settings.occlusion = is_on;
            for (int frame = 0; frame < frames; ++frame) {
                pose(frame);
                if (!is_on) {
                    expected.push_back(picture());
                    continue;
                }
                EXPECT_EQ(differing_share(picture(), expected[frame], 0), 0) << "frame " << frame;
                drawn += static_cast<double>(renderer.stats().triangles);
                hidden += static_cast<double>(renderer.stats().hidden_triangles);
            }
        }
        return hidden / (drawn + hidden);
    }
};

TEST_F(Occlusion, ChangesNoPixelUnderFastTurnsAndMovingWallsInAnyMode) {
    add_crowd(600, 4);
    const Node walls = scene.add_node();
    for (int i = 0; i < 4; ++i) {
        const Quat around = rotation_z(degrees(90 * i));
        scene.set_parent(add(make_box({3.6F, 0.1F, 9}), unlit({1, 0, 0}),
                             Point<Parent>(rotate(Vec3{0, 2, 0}, around)), around),
                         walls);
    }
    for (const StereoMode mode : stereo_modes) {
        for (const std::uint32_t msaa : {1, 4}) {
            settings.stereo = mode;
            settings.msaa = msaa;
            const double hidden = compare(7, [&](int frame) {
                look_from({}, degrees(70 * frame), degrees(10 * (frame % 3)), degrees(25 * frame));
                scene.set_rotation(walls, rotation_z(degrees(-13 * frame)));
            });
            EXPECT_GT(hidden, 0.35) << static_cast<int>(mode) << " " << msaa;
        }
    }
}

TEST_F(Occlusion, ACubeThatOneEyeAloneSeesPastAPillarIsDrawnInEveryFrame) {
    add_crowd(600, 6);
    add(make_box({40, 0.1F, 40}), unlit({0, 0, 1}), {0, 5, 0});
    // The pillar's right edge is straight ahead, between the eyes.
    add(make_box({0.4F, 0.01F, 2}), unlit({0, 1, 0}), {-0.2F, 0.1F, 0});
    add(make_box({0.4F, 0.4F, 0.4F}), unlit({1, 0, 0}), {0, 3, 0});
    EXPECT_GT(
        compare(8, [&](int frame) { look_from({0.001F * static_cast<float>(frame % 3), 0, 0}); }),
        0.35);
    const Image last = picture();
    EXPECT_EQ(count_of(view_of(last, 0, 2), red), 0U);
    EXPECT_GT(count_of(view_of(last, 1, 2), red), 9U);
}

TEST_F(Occlusion, SpecksLinesAndPointsHideEachOtherToThePixel) {
    std::minstd_rand random(5);
    const auto number = [&](float most) {
        return std::uniform_real_distribution(-most, most)(random);
    };
    const std::vector<Vec3> ends{{0, 0, 0}, {0.1F, 0, 0.1F}};
    const std::array meshes{scene.add(make_sphere(0.15F, 6)),
                            scene.add(make_box({0.4F, 0.1F, 0.2F})),
                            scene.add(Mesh{.topology = Topology::lines, .positions = ends}),
                            scene.add(Mesh{.topology = Topology::points, .positions = ends})};
    const std::array paints{scene.add(unlit({1, 0, 0})), scene.add(unlit({0, 1, 0})),
                            scene.add(unlit({0, 0, 1}))};
    for (int i = 0; i < 6000; ++i) {
        scene.add_node({meshes[i % 4],
                        paints[i % 3],
                        {number(2), 14 + number(9), number(2)},
                        rotation_y(degrees(number(180))) * rotation_z(degrees(number(180)))});
    }
    // The second is so wide that a cell of the depth pyramid is two pixels.
    for (const PixelSize view_size : {PixelSize{96, 80}, PixelSize{650, 160}}) {
        for (const std::uint32_t msaa : {1, 4}) {
            size = view_size;
            settings.msaa = msaa;
            EXPECT_GT(compare(4, [&](int frame) { look_from({}, degrees(0.7 * frame)); }), 0.4)
                << size.width << " " << msaa;
        }
    }
}

TEST_F(Occlusion, StopsTestingWhereLittleIsHidden) {
    add_crowd(600, 6);
    settings.mask = false;
    std::vector<std::uint32_t> draws;
    for (int frame = 0; frame < 8; ++frame) {
        picture();
        draws.push_back(renderer.stats().draws);
    }
    EXPECT_EQ(std::ranges::max(draws), 2 * draws.front());
    EXPECT_EQ(draws.back(), draws.front());
}

}  // namespace
}  // namespace vergence::test

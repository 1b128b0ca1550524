#include <vergence/bulk/cull.hpp>

#include <algorithm>

#include "bulk/every_target.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

/// Quarter-circle views that look north, west, south and east, from 1 to `far_distance` metres.
bulk::CullViews<World> compass(int count, Point<World> origin, float far_distance) {
    bulk::CullViews<World> views(origin);
    for (int i = 0; i < count; ++i) {
        views.add(transformed(frustum_of(*perspective<Eye>(Tangents{}, 1, far_distance)),
                              Pose<Eye, World>{.rotation = rotation_z(90_deg * i)}));
    }
    return views;
}

/// How far a point is inside each plane of one of those views, by plain geometry.
std::array<double, 6> depths(const Vec3& point, int view, double far_distance) {
    const double forwards[] = {point.y, -point.x, -point.y, point.x};
    const double ahead = forwards[view], aside = forwards[(view + 1) % 4], root = std::sqrt(2);
    return {(ahead - aside) / root,
            (ahead + aside) / root,
            (ahead - point.z) / root,
            (ahead + point.z) / root,
            ahead - 1,
            far_distance - ahead};
}

TEST(Cull, GivesEachSphereTheViewsThatItReaches) {
    Dice dice;
    on_every_target_and_length([&](std::size_t count) {
        const auto spheres = table_of(count, [&] {
            return Sphere<World>{Point<World>(dice.vector(12)), dice.between(0, 3)};
        });
        for (int views = 0; views <= 4; ++views) {
            const float far_distance = views % 2 == 0 ? 8 : infinity<>;
            std::vector<std::uint8_t> masks(count, 0xff), expected(count);
            bulk::cull(spheres, compass(views, {}, far_distance), masks);
            for (std::size_t i = 0; i < count; ++i) {
                for (int view = 0; view < views; ++view) {
                    const auto inside = depths(spheres[i].center.xyz(), view, far_distance);
                    expected[i] |= (std::ranges::min(inside) >= -spheres[i].radius) << view;
                }
            }
            EXPECT_EQ(masks, expected);
        }
    });
}

TEST(Cull, DropsABoxOnlyIfAllItsCornersAreBehindOnePlane) {
    Dice dice;
    on_every_target_and_length([&](std::size_t count) {
        const auto boxes = table_of(count, [&] {
            Box<World> box;
            box.include(Point<World>(dice.vector(12)));
            box.include(box.min + Direction<World>(dice.vector(5)));
            return box;
        });
        std::vector<std::uint8_t> masks(count), expected(count);
        bulk::cull(Structs(boxes).span(), compass(4, {}, 8), masks);
        for (std::size_t i = 0; i < count; ++i) {
            const auto [low, high] = boxes[i];
            for (int view = 0; view < 4; ++view) {
                int planes_passed = 0;
                for (int corner = 0; corner < 8; ++corner) {
                    const Vec3 point{(corner & 1 ? low : high).x, (corner & 2 ? low : high).y,
                                     (corner & 4 ? low : high).z};
                    const auto inside = depths(point, view, 8);
                    for (int p = 0; p < 6; ++p) planes_passed |= (inside[p] >= 0) << p;
                }
                expected[i] |= (planes_passed == 0b111111) << view;
            }
        }
        EXPECT_EQ(masks, expected);
    });
}

TEST(Cull, KeepsViewsApartThatShareSomePlanes) {
    const auto eye = [](float x, float far_distance, Tangents edges) {
        return transformed(frustum_of(*perspective<Eye>(edges, 1, far_distance)),
                           Pose<Eye, World>{{x, x / 2, 0}, rotation_x(20_deg)});
    };
    const Frustum<World> frusta[] = {eye(-1, 8, {}), eye(1, 8, {}), eye(-2, infinity<>, {}),
                                     eye(2, 5, Tangents::from_vertical(90_deg, 2))};
    bulk::CullViews<World> views;
    for (const auto& frustum : frusta) views.add(frustum);
    const auto expect_masks = [&](const auto& shapes) {
        std::vector<std::uint8_t> masks(shapes.size()), expected(shapes.size());
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            for (int view = 0; view < 4; ++view)
                expected[i] |= may_overlap(frusta[view], shapes[i]) << view;
        }
        on_every_target([&] {
            bulk::cull(shapes, views, masks);
            EXPECT_EQ(masks, expected);
        });
    };
    Dice dice;
    expect_masks(table_of(5000, [&] { return Sphere<World>{Point<World>(dice.vector(12)), 1}; }));
    expect_masks(table_of(5000, [&] {
        const Point<World> corner(dice.vector(12));
        return Box<World>{corner, corner + Direction<World>{1, 2, 3}};
    }));
}

TEST(Cull, TellsMillimetresApartAThousandKilometresOut) {
    const Point<World> head{1e6, -1e6, 0};
    const Point<World> outside = head + Direction<World>{5, 4, 0};
    const float gap = std::sqrt(0.5F);
    const Sphere<World> spheres[] = {{outside, gap - 0.001F}, {outside, gap + 0.001F}};
    on_every_target([&] {
        std::vector<std::uint8_t> masks(2);
        bulk::cull(bulk::Table<Sphere<World>>(spheres), compass(1, head, 100), masks);
        EXPECT_EQ(masks, (std::vector<std::uint8_t>{0, 1}));
    });
}

TEST(Cull, ShowsNothingThatIsEmptyOrNotANumber) {
    const Sphere<World> spheres[] = {
        {{0, 5, 0}, -infinity<>}, {{0, 5, 0}, NAN}, {{NAN, 5, 0}, 1}, {{0, -5, 0}, infinity<>}};
    on_every_target([&] {
        std::vector<std::uint8_t> masks(4);
        bulk::cull(bulk::Table<Sphere<World>>(spheres), compass(2, {}, infinity<>), masks);
        EXPECT_EQ(masks, (std::vector<std::uint8_t>{0, 0, 0, 3}));
        bulk::cull(std::vector<Box<World>>(4), compass(4, {}, 8), masks);
        EXPECT_EQ(masks, std::vector<std::uint8_t>(4));
    });
}

TEST(Cull, RefusesAFifthViewAndTooFewMasks) {
    EXPECT_TRUE(fails_with(ErrorCode::over_limit, "at most 4 views", [] { compass(5, {}, 8); }));
    std::uint8_t masks[2];
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "3 values and another 2", [&] {
        bulk::cull(bulk::Table<Sphere<World>>(3), compass(1, {}, 8), masks);
    }));
}

}  // namespace
}  // namespace vergence::test

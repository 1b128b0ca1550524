// Each job against the maths library in double precision, which Eigen vouches for.
#include <vergence/bulk/jobs.hpp>

#include "bulk/every_target.hpp"
#include "support/close.hpp"
#include "support/errors.hpp"

namespace vergence::test {
namespace {

using Mat4d = Matrix<double, 4, 4>;

template <class From, class To>
Placement<From, To> any_placement(Dice& dice) {
    return {Point<To>(dice.vector(5)),
            dice.rotation(),
            {dice.between(-2, -1), dice.between(1, 2), 1.5F}};
}

template <class From, class To>
Pose<From, To> any_pose(Dice& dice) {
    return {Point<To>(dice.vector(5)), dice.rotation()};
}

/// Full, and far from singular.
Mat4 any_mat4(Dice& dice) {
    const auto row = [&] { return extend(dice.vector(1), dice.between(-1, 1)); };
    return Mat4::from_rows(row(), row(), row(), row()) + Mat4::identity() * 4;
}

template <class Value, class Expected>
void expect_each(const bulk::ConstColumns<Value>& results, Expected expected,
                 float tolerance = 1e-5F) {
    for (std::size_t i = 0; i < results.size(); ++i)
        ASSERT_TRUE(close(results[i], expected(i), tolerance)) << "at " << i;
}

TEST(BulkJobs, TransformPointsAndComposePlacements) {
    Dice dice;
    on_every_target_and_length([&](std::size_t count) {
        const Scattered<Point<Model>> points(count, [&] { return Point<Model>(dice.vector(5)); });
        const auto by = any_placement<Model, World>(dice);
        const Scattered<Point<World>> moved(count);
        bulk::transform(points, by, moved);
        expect_each(
            moved, [&](auto i) { return cast<float>(cast<double>(points[i]) * cast<double>(by)); });

        const Scattered<Placement<Model, World>> placements(
            count, [&] { return any_placement<Model, World>(dice); });
        const Scattered<Affine<Model, World>> composed(count);
        bulk::compose(placements, composed);
        expect_each(composed,
                    [&](auto i) { return cast<float>(to_affine(cast<double>(placements[i]))); });
    });
}

TEST(BulkJobs, MultiplyQuaternionsAndPoses) {
    Dice dice;
    on_every_target_and_length([&](std::size_t count) {
        const auto rotation = [&] { return dice.rotation(); };
        const Scattered<Quat> a(count, rotation), b(count, rotation), product(count);
        bulk::multiply(a, b, product);
        expect_each(product,
                    [&](auto i) { return cast<float>(cast<double>(a[i]) * cast<double>(b[i])); });

        const Scattered<Pose<Head, Stage>> first(count,
                                                 [&] { return any_pose<Head, Stage>(dice); });
        const Scattered<Pose<Stage, World>> second(count,
                                                   [&] { return any_pose<Stage, World>(dice); });
        const Scattered<Pose<Head, World>> both(count);
        bulk::multiply(first, second, both);
        expect_each(both, [&](auto i) {
            return cast<float>(cast<double>(first[i]) * cast<double>(second[i]));
        });
    });
}

TEST(BulkJobs, MultiplyAndInvertMatricesInPlace) {
    Dice dice;
    on_every_target_and_length([&](std::size_t count) {
        const auto matrix = [&] { return any_mat4(dice); };
        const Scattered<Mat4> a(count, matrix), b(count, matrix);
        std::vector<Mat4d> exact;
        exact.reserve(count);
        for (std::size_t i = 0; i < count; ++i)
            exact.push_back(matrix_cast<Mat4d>(a[i]) * matrix_cast<Mat4d>(b[i]));
        bulk::multiply(a, b, b);
        expect_each(b, [&](auto i) { return matrix_cast<Mat4>(exact[i]); });
        bulk::invert(b, b);
        expect_each(
            b, [&](auto i) { return matrix_cast<Mat4>(try_inverse(exact[i]).value()); }, 1e-6F);
    });
}

TEST(BulkJobs, InvertSingularMatricesToZero) {
    const Mat4 singular[] = {{},
                             Mat4::identity() * 1e-30F,
                             Mat4::identity() * 1e30F,
                             Mat4::identity() * NAN,
                             Mat4::from_rows(Vec4{1, 2, 3, 4}, Vec4{5, 6, 7, 8},
                                             Vec4{9, 10, 11, 12}, Vec4{13, 14, 15, 16}) *
                                 0.1F};
    on_every_target([&] {
        const bulk::Table<Mat4> table(singular);
        bulk::invert(table, table);
        expect_each(table, [](auto) { return Mat4{}; }, 0);
    });
}

TEST(BulkJobs, SlerpToAMillionthAtAnyAngle) {
    Dice dice;
    on_every_target_and_length([&](std::size_t count) {
        const Scattered<Quat> a(count, [&] { return dice.rotation(); }), b(count), blend(count);
        const Scattered<float> t(count, [&] { return dice.between(-0.2F, 1.2F); });
        for (std::size_t i = 0; i < count; ++i) {
            const Angle angles[] = {0_deg,
                                    0.01_deg,
                                    179.9_deg,
                                    360_deg,
                                    degrees(dice.between(0, 170)),
                                    degrees(dice.between(190, 360))};
            b.set(i, rotation_about(dice.vector(1), angles[i % 6]) * a[i]);
        }
        bulk::slerp(a, b, t, blend);
        expect_each(
            blend,
            [&](auto i) {
                return cast<float>(
                    slerp(cast<double>(a[i]), cast<double>(b[i]), scalar::clamp(t[i], 0.0F, 1.0F)));
            },
            1e-6F);
    });
}

TEST(BulkJobs, GiveTheSameResultsWhenTooLargeForTheCaches) {
    constexpr std::size_t count = 400'003, piece = 1000;
    Dice dice;
    const bulk::Table<Mat4> a(count), whole(count), pieces(piece);
    for (std::size_t i = 0; i < count; i += 97) a.set(i, any_mat4(dice));
    a.set(count - 1, any_mat4(dice));
    on_every_target([&] {
        for (std::size_t i = 0; i < 16; ++i) std::fill_n(whole.writable()[i], count, NAN);
        bulk::multiply(a, a, whole);
        for (const std::size_t first : {std::size_t{0}, count / 2, count - piece}) {
            bulk::multiply(a.slice(first, piece), a.slice(first, piece), pieces);
            expect_each(whole.slice(first, piece), [&](auto i) { return pieces[i]; }, 0);
        }
    });
}

template <class Value>
void expect_round_trip(std::size_t count) {
    std::vector<Value> structs(count), back(count);
    float next = 0;
    for (Value& value : structs) {
        std::array<float, bulk::width<Value>> floats{};
        for (float& number : floats) number = ++next;
        value = std::bit_cast<Value>(floats);
    }
    const Scattered<Value> columns(count);
    bulk::copy(structs, columns);
    expect_each(columns, [&](auto i) { return structs[i]; }, 0);
    bulk::copy(columns, back);
    EXPECT_EQ(back, structs);
}

TEST(BulkTables, CopyFromAndToArraysOfStructs) {
    on_every_target_and_length([](std::size_t count) {
        expect_round_trip<float>(count);
        expect_round_trip<Point<World>>(count);
        expect_round_trip<Quat>(count);
        expect_round_trip<Pose<Head, World>>(count);
        expect_round_trip<Mat4>(count);
    });
}

TEST(BulkTables, HandOverTheirMemoryWhenMoved) {
    const Quat values[] = {{1, 2, 3, 4}};
    bulk::Table<Quat> table(values), other;
    std::swap(table, other);
    EXPECT_EQ(table.size(), 0U);
    EXPECT_EQ(other[0], values[0]);
}

TEST(BulkJobs, RefuseArraysOfDifferentLengthsOrOfNoPossibleLength) {
    const bulk::Table<Quat> three(3), four(4);
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "equally long",
                           [&] { bulk::multiply(three, four, three); }));
    EXPECT_TRUE(fails_with(ErrorCode::over_limit, "cannot be addressed",
                           [] { return bulk::Table<Quat>(SIZE_MAX); }));
}

}  // namespace
}  // namespace vergence::test

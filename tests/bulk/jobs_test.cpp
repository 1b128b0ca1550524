// Each job against the maths library in double precision, which Eigen vouches for.
#include <vergence/bulk/jobs.hpp>

#include <algorithm>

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

template <class Results, class Expected>
void expect_each(const Results& results, Expected expected, float tolerance = 1e-5F) {
    for (std::size_t i = 0; i < results.size(); ++i)
        ASSERT_TRUE(close(results[i], expected(i), tolerance)) << "at " << i;
}

/// Runs `job` from tables to a table, from structs to structs, and from each to the other.
template <class Job, class Expected, class First, class... Others>
void expect_job(Job job, Expected expected, float tolerance, const bulk::Table<First>& first,
                const bulk::Table<Others>&... others) {
    using Result = decltype(expected(0));
    const auto check = [&](const auto&... inputs) {
        bulk::Table<Result> table(first.size());
        job(inputs..., table);
        expect_each(table, expected, tolerance);
        Structs<Result> structs(first.size());
        job(inputs..., structs.span());
        expect_each(structs.span(), expected, tolerance);
    };
    check(first, others...);
    check(Structs(first).span(), Structs(others).span()...);
}

constexpr auto multiplying = [](auto&&... arrays) { bulk::multiply(arrays...); };

TEST(BulkJobs, TransformPointsAndComposePlacements) {
    Dice dice;
    on_every_target_and_length([&](std::size_t count) {
        const auto points = table_of(count, [&] { return Point<Model>(dice.vector(5)); });
        const auto by = any_placement<Model, World>(dice);
        expect_job([&](const auto& in, auto&& out) { bulk::transform(in, by, out); },
                   [&](auto i) { return cast<float>(cast<double>(points[i]) * cast<double>(by)); },
                   1e-5F, points);

        const auto placements = table_of(count, [&] { return any_placement<Model, World>(dice); });
        expect_job([](const auto& in, auto&& out) { bulk::compose(in, out); },
                   [&](auto i) { return cast<float>(to_affine(cast<double>(placements[i]))); },
                   1e-5F, placements);
    });
}

TEST(BulkJobs, MultiplyQuaternionsAndPoses) {
    Dice dice;
    const auto expect_products = [](const auto& a, const auto& b) {
        expect_job(
            multiplying,
            [&](auto i) { return cast<float>(cast<double>(a[i]) * cast<double>(b[i])); }, 1e-5F, a,
            b);
    };
    on_every_target_and_length([&](std::size_t count) {
        const auto rotation = [&] { return dice.rotation(); };
        expect_products(table_of(count, rotation), table_of(count, rotation));
        expect_products(table_of(count, [&] { return any_pose<Head, Stage>(dice); }),
                        table_of(count, [&] { return any_pose<Stage, World>(dice); }));
    });
}

TEST(BulkJobs, MultiplyAndInvertMatrices) {
    Dice dice;
    on_every_target_and_length([&](std::size_t count) {
        const auto matrix = [&] { return any_mat4(dice); };
        const auto a = table_of(count, matrix), b = table_of(count, matrix);
        const auto exact = [](const Mat4& m) { return matrix_cast<Mat4d>(m); };
        expect_job(
            multiplying, [&](auto i) { return matrix_cast<Mat4>(exact(a[i]) * exact(b[i])); },
            1e-5F, a, b);
        expect_job([](const auto& in, auto&& out) { bulk::invert(in, out); },
                   [&](auto i) { return matrix_cast<Mat4>(try_inverse(exact(a[i])).value()); },
                   1e-6F, a);
    });
}

template <class Make>
void expect_products_in_place(Make make) {
    std::vector<decltype(make())> a(70), b(70);
    std::ranges::generate(a, make);
    std::ranges::generate(b, make);
    const auto product = [&](auto i) { return a[i] * b[i]; };
    bulk::Table<decltype(make())> first(a), second(b);
    bulk::multiply(first, second, first);
    expect_each(first, product);
    bulk::copy(a, first);
    bulk::multiply(first, second, second);
    expect_each(second, product);
    auto structs = b;
    bulk::multiply(first, structs, structs);
    expect_each(structs, product);
}

TEST(BulkJobs, MayOverwriteAnInput) {
    Dice dice;
    on_every_target([&] {
        expect_products_in_place([&] { return dice.rotation(); });
        expect_products_in_place([&] { return any_pose<World, World>(dice); });
        expect_products_in_place([&] { return any_mat4(dice); });
    });
}

TEST(BulkJobs, InvertSingularMatricesToZeroAndLeaveTheirNeighboursRight) {
    const Vec4 row{0.1F, 0.7F, 0.3F, 0.9F};
    const Mat4 singular[] = {{},
                             Mat4::identity() * 1e-30F,
                             Mat4::identity() * 1e30F,
                             Mat4::identity() * NAN,
                             Mat4::from_rows(row, row * 0.3F, Vec4{1, 0, 2, 5}, Vec4{3, 1, 0, 2}),
                             Mat4::from_rows(Vec4{1, 2, 3, 4}, Vec4{5, 6, 7, 8},
                                             Vec4{9, 10, 11, 12}, Vec4{13, 14, 15, 16}) *
                                 0.1F};
    on_every_target([&] {
        for (const Mat4& matrix : singular) {
            auto table = table_of(20, [] { return Mat4::identity() * 2; });
            table.set(5, matrix);
            bulk::invert(table, table);
            expect_each(table, [](auto i) { return Mat4::identity() * (i == 5 ? 0 : 0.5F); }, 0);
        }
    });
}

TEST(BulkJobs, InvertTinyAndFarTransforms) {
    const auto moved = [](float x) { return to_matrix(translation<World>({x, 0, 0})); };
    on_every_target([&] {
        Mat4 matrices[] = {Mat4::identity() * 0x1p-30F, moved(1e8F)};
        bulk::invert(matrices, matrices);
        EXPECT_EQ(matrices[0], Mat4::identity() * 0x1p30F);
        EXPECT_EQ(matrices[1], moved(-1e8F));
    });
}

TEST(BulkJobs, SlerpToAMillionthAtAnyAngle) {
    Dice dice;
    on_every_target_and_length([&](std::size_t count) {
        const auto a = table_of(count, [&] { return dice.rotation(); });
        const auto t = table_of(count, [&] { return dice.between(-0.2F, 1.2F); });
        bulk::Table<Quat> b(count);
        for (std::size_t i = 0; i < count; ++i) {
            const Angle angles[] = {0_deg,
                                    0.01_deg,
                                    179.9_deg,
                                    360_deg,
                                    degrees(dice.between(0, 170)),
                                    degrees(dice.between(190, 360))};
            b.set(i, rotation_about(dice.vector(1), angles[i % 6]) * a[i]);
        }
        expect_job([](auto&&... arrays) { bulk::slerp(arrays...); },
                   [&](auto i) {
                       return cast<float>(slerp(cast<double>(a[i]), cast<double>(b[i]),
                                                scalar::clamp(t[i], 0.0F, 1.0F)));
                   },
                   1e-6F, a, b, t);
    });
}

TEST(BulkJobs, GiveTheSameResultsWhenTooLargeForTheCaches) {
    constexpr std::size_t count = 270'003, floats = count / 16 * 16 * 16;
    Dice dice;
    bulk::Table<Mat4> a(count), twice(count);
    for (std::size_t i = 0; i < count; i += 7) a.set(i, any_mat4(dice));
    a.set(count - 1, any_mat4(dice));
    const auto two = table_of(count, [doubled = Mat4::identity() * 2] { return doubled; });
    on_every_target([&] {
        std::fill_n(twice.blocks(), floats, NAN);
        twice.set(count - 1, Mat4{});
        bulk::multiply(a, two, twice);
        EXPECT_TRUE(std::equal(a.blocks(), a.blocks() + floats, twice.blocks(),
                               [](float one, float both) { return one * 2 == both; }));
        EXPECT_EQ(twice[count - 1], a[count - 1] * 2);
        bulk::multiply(twice, two, twice);
        EXPECT_EQ(twice[count - 1], a[count - 1] * 4);
    });
}

TEST(BulkJobs, ReachEveryValueOfALargeSingleInput) {
    constexpr std::size_t count = 1'500'001;
    bulk::Table<Point<World>> zeros(count), moved(count);
    bulk::transform(zeros, translation<World>({1, 1, 1}), moved);
    constexpr std::ptrdiff_t floats = count / 16 * 48;
    EXPECT_EQ(std::count(moved.blocks(), moved.blocks() + floats, 1.0F), floats);
    EXPECT_EQ(moved[count - 1], (Point<World>{1, 1, 1}));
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
    bulk::Table<Value> table(count);
    bulk::copy(structs, table);
    expect_each(table, [&](auto i) { return structs[i]; }, 0);
    bulk::copy(table, back);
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
    bulk::Table<Quat> three(3), four(4);
    EXPECT_TRUE(fails_with(ErrorCode::bad_argument, "equally long",
                           [&] { bulk::multiply(three, four, three); }));
    EXPECT_TRUE(fails_with(ErrorCode::over_limit, "cannot be addressed",
                           [] { return bulk::Table<Quat>(SIZE_MAX); }));
}

}  // namespace
}  // namespace vergence::test

// Seeded properties, with Eigen in double precision as the judge.
#include <vergence/math/interop/eigen.hpp>

#include <vergence/math/math.hpp>
#include <vergence/math/systems.hpp>

#include "support/property.hpp"

namespace vergence::test {
namespace {

using Eigen::AngleAxisd;
using Eigen::Matrix3d;
using Eigen::Matrix4d;
using Eigen::MatrixXd;
using Eigen::Quaterniond;
using Eigen::Vector3d;

template <class T>
constexpr double slack = 200 * std::numeric_limits<T>::epsilon();

template <class T>
bool near(const MatrixXd& got, const MatrixXd& expected) {
    return (got - expected).norm() <= slack<T> * std::max(1.0, expected.norm());
}

/// Element by element, so that the judge does not rest on the interop header.
template <class T, int R, int C, Side V, Order O, Storage S>
MatrixXd elements(const Matrix<T, R, C, V, O, S>& m) {
    MatrixXd result(R, C);
    for (int i = 0; i < R * C; ++i) result(i / C, i % C) = m(i / C, i % C);
    return result;
}

template <class T, int N, Storage S>
MatrixXd elements(const Vector<T, N, S>& v) {
    MatrixXd result(N, 1);
    for (int i = 0; i < N; ++i) result(i, 0) = v[i];
    return result;
}

template <class T, Storage S>
Quaterniond exact(const Quaternion<T, S>& q) {
    return {q.w, q.x, q.y, q.z};
}

template <class T, Storage S>
Matrix3d turn_of(const Quaternion<T, S>& q) {
    return exact(q).toRotationMatrix();
}

template <class T, int N = 3, Storage S = Storage::packed>
Vector<T, N, S> any_vector() {
    return detail::generate<T, N, S>([](int) { return static_cast<T>(any_between(-2, 2)); });
}

template <class T, Storage S = Storage::packed>
Quaternion<T, S> any_rotation() {
    return normalize(Quaternion<T, S>::from_xyzw(any_vector<T, 4, S>()));
}

template <class M>
M any_matrix() {
    M m;
    for (int i = 0; i < m.row_count * m.column_count; ++i)
        m(i / m.column_count, i % m.column_count) = any_between(-2, 2);
    return m;
}

/// Takes right, up and forward coordinates to the system's.
Matrix3d basis_of(const Axes& its) {
    Matrix3d basis;
    basis << elements(unit_vector(its.right)), elements(unit_vector(its.up)),
        elements(unit_vector(its.forward));
    return basis;
}

TEST(AgainstEigen, EveryPairOfSystemsConverts) {
    check_property(4, [] {
        const auto v = any_vector<double>();
        const auto q = any_rotation<double>();
        const auto m = any_matrix<Matrix<double, 3, 3, Side::column>>();
        for (const System& from : all_systems) {
            for (const System& to : all_systems) {
                const AxisChange change(from.axes, to.axes), other(from.axes, from.axes);
                const Matrix3d c = basis_of(to.axes) * basis_of(from.axes).inverse();
                const double s = from.axes.metres_per_unit / to.axes.metres_per_unit;
                RC_ASSERT(near<double>(elements(change.point(v)), s * c * elements(v)));
                RC_ASSERT(near<double>(elements(change.direction(v)), c * elements(v)));
                RC_ASSERT(
                    near<double>(turn_of(change.rotation(q)), c * turn_of(q) * c.transpose()));
                RC_ASSERT(
                    near<double>(elements(change.linear(m)), c * elements(m) * c.transpose()));
                // A spin gives each point the same velocity in both systems.
                const Vector3d arm(1, 2, 3), spin = elements(change.angular_velocity(v));
                RC_ASSERT(near<double>(spin.cross(c * arm), c * Vector3d(elements(v)).cross(arm)));
                const Vector<int, 3> corners = change.winding(Vector<int, 3>{0, 1, 2});
                RC_ASSERT(near<double>(c.col(corners.y).cross(c.col(corners.z)), c.col(0)));
                if (!change.mirrors())
                    RC_ASSERT(near<double>(turn_of(convert(q, other, change)), c * turn_of(q)));
            }
        }
    });
}

template <class T, int N, Side V, Order O, Storage S>
void check_square_matrices() {
    using M = Matrix<T, N, N, V, O, S>;
    const auto a = any_matrix<M>(), b = any_matrix<M>();
    const auto v = any_vector<T, N, S>();
    RC_ASSERT(near<T>(elements(a * b), elements(a) * elements(b)));
    RC_ASSERT(near<T>(elements(transpose(a) - b * 2), elements(a).transpose() - elements(b) * 2));
    const MatrixXd acts_as = V == Side::row ? MatrixXd(elements(a).transpose()) : elements(a);
    if constexpr (V == Side::row) {
        RC_ASSERT(near<T>(elements(v * a), acts_as * elements(v)));
    } else {
        RC_ASSERT(near<T>(elements(a * v), acts_as * elements(v)));
    }
    RC_ASSERT(near<T>(elements(matrix_cast<Matrix<double, N, N, Side::column>>(a)), acts_as));
    const double volume = acts_as.determinant();
    RC_ASSERT(std::abs(determinant(a) - volume) <= slack<T>);
    if (std::abs(volume) > 0.5)
        RC_ASSERT(near<T>(elements(try_inverse(a).value()), elements(a).inverse()));
}

template <class T, int N>
void check_every_layout() {
    using enum Order;
    check_square_matrices<T, N, Side::row, row_major, Storage::packed>();
    check_square_matrices<T, N, Side::row, column_major, Storage::registers>();
    check_square_matrices<T, N, Side::column, row_major, Storage::registers>();
    check_square_matrices<T, N, Side::column, column_major, Storage::packed>();
}

TEST(AgainstEigen, MatricesOfEveryLayoutMultiplyAndInvert) {
    check_property(50, [] {
        check_every_layout<float, 2>();
        check_every_layout<float, 3>();
        check_every_layout<float, 4>();
        check_every_layout<double, 4>();
        const auto wide = any_matrix<Matrix<double, 2, 3>>();
        const auto tall = any_matrix<Matrix<double, 3, 4, Side::row, Order::column_major>>();
        RC_ASSERT(near<double>(elements(wide * tall), elements(wide) * elements(tall)));
    });
}

template <class T, Storage S>
void check_rotations() {
    const auto a = any_rotation<T, S>(), b = any_rotation<T, S>();
    const auto u = any_vector<T, 3, S>(), v = any_vector<T, 3, S>();
    const T t = any_between(-0.3F, 1.3F), angle = any_between(-7, 7);
    const Vector3d axis = elements(u).normalized();
    RC_ASSERT(near<T>(turn_of(a * b), turn_of(a) * turn_of(b)));
    RC_ASSERT(near<T>(elements(rotate(v, a)), turn_of(a) * elements(v)));
    RC_ASSERT(near<T>(elements(to_matrix(a)).transpose(), turn_of(a)));
    RC_ASSERT(near<T>(turn_of(to_quaternion(to_matrix(a))), turn_of(a)));
    RC_ASSERT(
        near<T>(turn_of(rotation_about(u, radians(angle))), AngleAxisd(angle, axis).matrix()));
    RC_ASSERT(near<T>(turn_of(slerp(a, b, t)), exact(a).slerp(t, exact(b)).matrix()));
    const AngleAxisd parts(exact(a));
    RC_ASSERT(near<T>(elements(to_rotation_vector(a)), parts.axis() * parts.angle()));
    const auto between = rotation_between(u, v);
    RC_ASSERT(near<T>(turn_of(between) * axis, elements(v).normalized()));
    RC_ASSERT(std::abs(axis.dot(exact(between).vec())) < slack<T>);
}

TEST(AgainstEigen, RotationsComposeBlendAndConvert) {
    check_property(200, [] {
        check_rotations<float, Storage::packed>();
        check_rotations<float, Storage::registers>();
        check_rotations<double, Storage::packed>();
    });
}

TEST(AgainstEigen, TheCrossProductInAPlaneIsTheDeterminant) {
    check_property(200, [] {
        const auto a = any_vector<double, 2>(), b = any_vector<double, 2>();
        const double expected = Eigen::Matrix2d{{a.x, a.y}, {b.x, b.y}}.determinant();
        RC_ASSERT(std::abs(cross(a, b) - expected) < slack<double>);
    });
}

TEST(AgainstEigen, EulerAnglesOfEveryOrderRebuildTheRotationEvenAtThePoles) {
    check_property(40, [] {
        using enum EulerOrder;
        const std::pair<EulerOrder, std::string_view> orders[] = {
            {xyz, "xyz"}, {xzy, "xzy"}, {yxz, "yxz"}, {yzx, "yzx"}, {zxy, "zxy"}, {zyx, "zyx"}};
        for (const auto& [order, letters] : orders) {
            for (const float middle : {any_between(-1.4F, 1.4F), pi<> / 2, -pi<> / 2, 1.5707F}) {
                Vec3 numbers = any_vector<float>();
                numbers[letters[1] - 'x'] = middle;
                Matrix3d expected = Matrix3d::Identity();
                for (const char letter : letters)
                    expected =
                        AngleAxisd(numbers[letter - 'x'], Vector3d::Unit(letter - 'x')).matrix() *
                        expected;
                const EulerConvention euler{order};
                const Quat q = to_quaternion(numbers, euler);
                RC_ASSERT(near<float>(turn_of(q), expected));
                RC_ASSERT(
                    near<float>(turn_of(to_quaternion(to_numbers(q, euler), euler)), expected));
                if (std::abs(middle) < 1.5F)
                    RC_ASSERT(near<float>(elements(to_numbers(q, euler)), elements(numbers)));
            }
        }
    });
}

template <class X>
Matrix4d acts_as(const X& transform) {
    return elements(to_projection(transform).rows).transpose();
}

TEST(AgainstEigen, TransformsChainInvertAndDecompose) {
    check_property(100, [] {
        const Pose<Parent, World, double> pose{Point<World, double>(any_vector<double>()),
                                               any_rotation<double>()};
        const Vector<double, 3> scale{any_between(-3, 3), any_between(0.5F, 3),
                                      any_between(-3, -0.5F)};
        RC_PRE(std::abs(scale.x) > 0.5);
        const Placement<Model, Parent, double> placement{
            Point<Parent, double>(any_vector<double>()), any_rotation<double>(), scale};
        const auto rigid = [](const auto& x) {
            Matrix4d m = Matrix4d::Identity();
            m.topRows<3>() << turn_of(x.rotation), elements(x.position.xyz());
            return m;
        };
        const Matrix4d both = rigid(pose) * rigid(placement) *
                              Eigen::Vector4d(scale.x, scale.y, scale.z, 1).asDiagonal();
        const auto chained = placement * pose;
        RC_ASSERT(near<double>(acts_as(chained), both));
        RC_ASSERT(
            near<double>(acts_as(for_column_vectors(pose) * for_column_vectors(placement)), both));
        RC_ASSERT(near<double>(acts_as(relabel<World, World>(pose) * inverse(pose)),
                               Matrix4d::Identity()));
        RC_ASSERT(
            near<double>(acts_as(pose * relabel<World, World>(pose)), rigid(pose) * rigid(pose)));
        RC_ASSERT(near<double>(acts_as(inverse(chained)), both.inverse()));
        RC_ASSERT(near<double>(acts_as(inverse(to_projection(chained))), both.inverse()));
        RC_ASSERT(near<double>(acts_as(decompose(chained)), both));

        const auto v = any_vector<double>();
        const Matrix3d linear = both.topLeftCorner<3, 3>();
        RC_ASSERT(near<double>(elements((Point<Model, double>(v) * placement * pose).xyz()),
                               linear * elements(v) + both.topRightCorner<3, 1>()));
        RC_ASSERT(near<double>(elements((Direction<Model, double>(v) * chained).xyz()),
                               linear * elements(v)));
        RC_ASSERT(near<double>(elements((Normal<Model, double>(v) * chained).xyz()),
                               (linear.inverse().transpose() * elements(v)).normalized()));
    });
}

TEST(EigenInterop, KeepsWhatValuesDoBothWays) {
    const Pose<Head, Stage, double> pose{{1, 2, 3}, rotation_z<double>(degrees(90.0))};
    const Eigen::Isometry3d isometry = to_eigen(pose);
    EXPECT_TRUE(near<double>(isometry * to_eigen(Point<Head, double>{1, 0, 0}), Vector3d(1, 3, 3)));
    EXPECT_TRUE(near<double>(to_eigen(pose.rotation) * Vector3d(1, 0, 0), Vector3d(0, 1, 0)));
    EXPECT_TRUE(
        near<double>(acts_as(from_eigen<Pose<Head, Stage, double>>(isometry)), isometry.matrix()));
    EXPECT_TRUE(near<double>(acts_as(from_eigen<Affine<Head, Stage, double>>(isometry)),
                             isometry.matrix()));
    EXPECT_EQ(from_eigen<Quat>(Eigen::Quaternionf(4, 1, 2, 3)), (Quat{1, 2, 3, 4}));
    EXPECT_EQ(from_eigen<Point<World>>(Eigen::Vector3f(1, 2, 3) * 2), (Point<World>{2, 4, 6}));

    const auto wide = Matrix<float, 2, 3>::from_rows(Vec3{1, 2, 3}, Vec3{4, 5, 6});
    EXPECT_EQ(to_eigen(wide) * Eigen::Vector2f(1, 10), Eigen::Vector3f(41, 52, 63));
    EXPECT_EQ((from_eigen<Matrix<float, 2, 3>>(to_eigen(wide))), wide);
}

}  // namespace
}  // namespace vergence::test

// Products and inverses of 4x4 matrices, which are written in vector registers.
#include <random>

#include <gtest/gtest.h>

#include <vergence/math/inverse.hpp>

namespace vergence::test {
namespace {

constexpr Mat4 unimodular =
    Mat4::from_rows(Vec4{1, 2, 3, 4}, Vec4{2, 5, 8, 11}, Vec4{3, 7, 12, 19}, Vec4{1, 4, 8, 15});
static_assert(determinant(unimodular) == 1);
static_assert(unimodular * *try_inverse(unimodular) == Mat4::identity());
static_assert(!try_inverse(Mat4{}));

template <class AnyMatrix>
class Matrix4 : public testing::Test {
protected:
    using T = typename AnyMatrix::Scalar;

    T number() { return std::uniform_real_distribution<T>(-1, 1)(engine_); }
    AnyMatrix matrix() {
        AnyMatrix m;
        for (int i = 0; i < 16; ++i) m(i / 4, i % 4) = number();
        return m;
    }

    static void expect_product(const AnyMatrix& a, const AnyMatrix& b, const AnyMatrix& product) {
        for (int i = 0; i < 16; ++i) {
            double sum = 0;
            for (int k = 0; k < 4; ++k) sum += double{a(i / 4, k)} * b(k, i % 4);
            ASSERT_NEAR(product(i / 4, i % 4), sum, 1e-6);
        }
    }

private:
    std::mt19937 engine_{4};
};

using FourByFours =
    testing::Types<Mat4, Matrix<double, 4, 4>,
                   Matrix<float, 4, 4, Side::column, Order::column_major, Storage::registers>>;
TYPED_TEST_SUITE(Matrix4, FourByFours, );

TYPED_TEST(Matrix4, MultipliesAndInverts) {
    for (int trial = 0; trial < 100; ++trial) {
        const auto a = this->matrix(), b = this->matrix() + TypeParam::identity() * 5;
        this->expect_product(a, b, a * b);
        this->expect_product(b, try_inverse(b).value(), TypeParam::identity());
    }
}

TYPED_TEST(Matrix4, HasNoInverseWithTwoRowsOrColumnsInProportion) {
    for (int trial = 0; trial < 1600; ++trial) {
        const int from = trial % 4, to = trial / 4 % 4;
        if (from == to) continue;
        auto m = this->matrix();
        m.set_row(to, m.row(from) * (trial < 160 ? 1 : this->number()));
        ASSERT_FALSE(try_inverse(m)) << trial;
        ASSERT_FALSE(try_inverse(transpose(m))) << trial;
    }
}

TEST(Matrix4Range, AnInverseBeyondItIsRefused) {
    auto m = Mat4::identity() * 1e9F;
    m(0, 0) = 1e-30F;
    EXPECT_FLOAT_EQ(try_inverse(m).value()(0, 0), 1e30F);
    m(0, 0) = 1e-40F;
    EXPECT_FALSE(try_inverse(m));
}

}  // namespace
}  // namespace vergence::test

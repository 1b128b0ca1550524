#include <iomanip>
#include <sstream>

#include <openxr/openxr.h>

#include <vergence/math/chrono.hpp>
#include <vergence/math/fmt.hpp>
#include <vergence/math/interop/glm.hpp>
#include <vergence/math/interop/openvr.hpp>
#include <vergence/math/interop/openxr.hpp>

#include "support/close.hpp"

namespace vergence::test {
namespace {

// The members that OpenVR's structs have.
template <int Rows>
struct HmdMatrix {
    float m[Rows][4];
};
struct HmdVector {
    float v[3];
};
struct HmdQuaternion {
    double w, x, y, z;
};

/// Two metres up, three back, and turned a quarter to the left.
const Pose<Head, Stage> standing{{1, -3, 2}, rotation_z(90_deg)};
const float root_half = std::sqrt(0.5F);

TEST(OpenXrInterop, ConvertsTheAxesBothWays) {
    const XrPosef native{{0, root_half, 0, root_half}, {1, 2, 3}};
    EXPECT_TRUE(close(from_openxr<Pose<Head, Stage>>(native), standing));
    EXPECT_TRUE(close(to_openxr<XrPosef>(standing), native));
    EXPECT_TRUE(close(from_openxr<Quat>(native.orientation), standing.rotation));
    EXPECT_TRUE(close(to_openxr<XrQuaternionf>(standing.rotation), native.orientation));
    EXPECT_EQ(from_openxr<AngularVelocity<Camera>>(native.position),
              (AngularVelocity<Camera>{-1, -2, 3}));
    EXPECT_TRUE(close(to_openxr<XrVector3f>(standing.position), native.position));

    const XrFovf fov{.angleLeft = -0.5F, .angleRight = 0.6F, .angleUp = 0.7F, .angleDown = -0.8F};
    const Tangents edges{std::tan(-0.5F), std::tan(0.6F), std::tan(-0.8F), std::tan(0.7F)};
    EXPECT_TRUE(close(from_openxr<Tangents>(fov), edges));
    EXPECT_TRUE(close(to_openxr<XrFovf>(edges), fov));
}

TEST(OpenVrInterop, ConvertsTheAxesBothWays) {
    const HmdMatrix<3> native{{{0, 0, 1, 1}, {0, 1, 0, 2}, {-1, 0, 0, 3}}};
    EXPECT_TRUE(close(from_openvr<Pose<Head, Stage>>(native), standing));
    EXPECT_TRUE(close(to_openvr<HmdMatrix<3>>(standing), native));
    EXPECT_EQ(from_openvr<Point<Stage>>(HmdVector{1, 2, 3}), standing.position);
    EXPECT_TRUE(close(to_openvr<HmdVector>(standing.position), {1, 2, 3}));
    const auto turn = to_openvr<HmdQuaternion>(standing.rotation);
    EXPECT_NEAR(turn.y, root_half, 1e-6);
    EXPECT_TRUE(close(cast<float>(from_openvr<Quaternion<double>>(turn)), standing.rotation));

    const Tangents edges = from_openvr({.left = -1, .right = 3, .top = -2, .bottom = 6});
    EXPECT_TRUE(close(to_openvr(edges), {-1, 3, -2, 6}));
    const HmdMatrix<4> lens{
        {{0.5F, 0, 0.5F, 0}, {0, 0.25F, 0.5F, 0}, {0, 0, -2, -2}, {0, 0, -1, 0}}};
    EXPECT_TRUE(close(from_openvr<Projection<Eye, Clip>>(lens), *perspective<Eye>(edges, 1, 2)));
    EXPECT_TRUE(close(to_openvr<HmdMatrix<4>>(*perspective<Eye>(edges, 1, 2)), lens));
}

TEST(GlmInterop, AgreesWithGlmsOwnBuildersBothWays) {
    struct GlCamera : Space<axes::opengl> {};
    const auto world_to_clip =
        *look_at<GlCamera>(Point<World>{1, 2, 3}, {4, 6, 5}) *
        *perspective<GlCamera>(Tangents::from_vertical(1_rad, 1.5F), 1, 9, opengl_clip);
    const glm::mat4 theirs =
        glm::perspective(1.0F, 1.5F, 1.0F, 9.0F) *
        glm::lookAt(glm::vec3(1, 2, 3), glm::vec3(4, 6, 5), glm::vec3(0, 0, 1));
    EXPECT_TRUE(close(to_glm(world_to_clip), theirs));
    EXPECT_TRUE(close(from_glm<Projection<World, Clip>>(theirs), world_to_clip));
    EXPECT_TRUE(
        close(from_glm<Point<World>>(to_glm(rotation_z(90_deg)) * to_glm(Point<World>{1, 0, 0})),
              {0, 1, 0}));
    EXPECT_TRUE(close(from_glm<Quat>(glm::angleAxis(1.0F, glm::vec3(1, 0, 0))), rotation_x(1_rad)));

    using Wide = Matrix<float, 2, 3, Side::column>;
    const auto wide = Wide::from_rows(Vec3{1, 2, 3}, Vec3{4, 5, 6});
    EXPECT_TRUE(close(to_glm(wide) * glm::vec3(1, 10, 100), {321, 654}));
    EXPECT_EQ(from_glm<Wide>(to_glm(wide)), wide);
}

TEST(Units, ConvertToAndFromChrono) {
    using namespace std::chrono_literals;
    EXPECT_EQ(from_chrono(1500ms), seconds(1.5));
    EXPECT_EQ(to_chrono(seconds(1) / 90), 11'111'111ns);
    EXPECT_EQ(to_chrono<std::chrono::milliseconds>(-milliseconds(1.6)), -2ms);
    EXPECT_FLOAT_EQ((180_deg).radians(), pi<>);
    EXPECT_FLOAT_EQ(90_deg / 30_deg, 3);
}

TEST(Printing, SaysWhatTheNumbersAre) {
    EXPECT_EQ(fmt::format("{:.1f}", standing), "point(1.0, -3.0, 2.0) xyzw(0.0, 0.0, 0.7, 0.7)");
    EXPECT_EQ(fmt::format("{} {} {:.0f}", Vec2{0.1F, 2}, milliseconds(250), 90_deg),
              "(0.1, 2) 0.25 s 90 deg");
    const auto matrix = Mat2::from_rows(Vec2{1, 2}, Vec2{3, 1 / 3.0F});
    std::ostringstream text;
    text << std::setprecision(2) << matrix << " = "
         << matrix_cast<Matrix<float, 2, 2, Side::column, Order::column_major>>(matrix);
    EXPECT_EQ(text.str(), "v * [(1, 2), (3, 0.33)] = [(1, 3), (2, 0.33)] * v");
}

}  // namespace
}  // namespace vergence::test

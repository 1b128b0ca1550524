// The worked cases of cases.json, in single precision.
#include <map>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <vergence/core/files.hpp>
#include <vergence/math/interop/openvr.hpp>
#include <vergence/math/math.hpp>
#include <vergence/math/systems.hpp>

#include "support/folders.hpp"

namespace vergence::test {
namespace {

using nlohmann::json;

struct Tracker : Space<axes::openvr> {};
struct TrackerHead : Space<axes::openvr> {};
struct TrackerEye : Space<axes::openvr> {};

struct ThreeRows {
    float m[3][4];
};

const json& worked_cases() {
    static const json file = json::parse(read_file(source_file("tests/math/cases.json"), 1 << 20));
    return file;
}

template <int N = 3>
Vector<float, N> vector_in(const json& list) {
    return detail::generate<float, N, Storage::packed>(
        [&](int i) { return list.at(i).get<float>(); });
}

Quat quaternion_in(const json& list) {
    return Quat::from_xyzw(vector_in<4>(list));
}

template <int N>
Matrix<float, N, N, Side::column> matrix_in(const json& rows) {
    Matrix<float, N, N, Side::column> matrix;
    for (int i = 0; i < N; ++i) matrix.set_row(i, vector_in<N>(rows.at(i)));
    return matrix;
}

ThreeRows three_rows_in(const json& rows) {
    ThreeRows native{};
    for (int i = 0; i < 12; ++i) native.m[i / 4][i % 4] = rows.at(i / 4).at(i % 4);
    return native;
}

Tangents tangents_in(const json& raw) {
    return from_openvr({raw.at("pfLeft"), raw.at("pfRight"), raw.at("pfTop"), raw.at("pfBottom")});
}

template <int N>
json list(const Vector<float, N>& v) {
    json numbers;
    for (int i = 0; i < N; ++i) numbers.push_back(v[i]);
    return numbers;
}

template <Kind K, class In>
json list(const Spatial<K, In>& v) {
    return list(v.xyz());
}

json list(const Quat& q) {
    return list(q.xyzw());
}

template <int N, Side V>
json list(const Matrix<float, N, N, V>& m) {
    json rows;
    for (int i = 0; i < N; ++i) rows.push_back(list(m.row(i)));
    return rows;
}

json column_form(const Mat3& m) {
    return list(matrix_cast<Matrix<float, 3, 3, Side::column>>(m));
}

template <AnyTransform X>
json column_form(const X& transform) {
    return list(to_matrix<Matrix<float, 4, 4, Side::column>>(transform));
}

const System& system_in(const json& name) {
    return *find_system(name.get<std::string>());
}

json convert_case(const json& in) {
    const System &from = system_in(in["source"]), &to = system_in(in["target"]);
    const AxisChange change(from.axes, to.axes);
    const Quat stored =
        to_quaternion(vector_in<4>(in["quaternion_native_order"]), from.quaternion_order);
    return {
        {"basis", column_form(to_matrix(change))},
        {"determinant", change.mirrors() ? -1 : 1},
        {"length_scale", change.length_scale()},
        {"point", list(change.point(vector_in(in["point"])))},
        {"quaternion", list(change.rotation(quaternion_in(in["quaternion"])))},
        {"quaternion_native_order", list(to_numbers(change.rotation(stored), to.quaternion_order))},
        {"angular_velocity", list(change.angular_velocity(vector_in(in["angular_velocity"])))}};
}

json euler_case(const json& in) {
    if (in.contains("yaw")) {
        const Quat q =
            to_quaternion(Vec3{in["roll"], in["pitch"], in["yaw"]}, *find_system("unreal")->euler);
        return {{"quaternion", list(q)}, {"forward", list(rotate(Vec3{1, 0, 0}, q))}};
    }
    const auto order = in["fixed_axis_order"] == "z-x-y" ? EulerOrder::zxy : EulerOrder::xyz;
    const auto [x, y, z] = vector_in(in["degrees_about_xyz"]);
    const Quat q = to_quaternion({degrees(x), degrees(y), degrees(z)}, order);
    return {{"quaternion", list(q)}, {"matrix", column_form(to_matrix(q))}};
}

json euler_round_trip_case(const json& in) {
    const auto angles = to_euler(quaternion_in(in["quaternion"]), EulerOrder::xyz);
    return {{"matrix", column_form(to_matrix(to_quaternion(angles, EulerOrder::xyz)))},
            {"pitch_radians", angles.y.radians()}};
}

json rotation_case(const json& in) {
    const Quat q = rotation_about(vector_in(in["axis"]), degrees(in["degrees"].get<float>()));
    return {{"row_vector_matrix", list(to_matrix(rotation<World>(q)))}};
}

json compose_case(const json& in) {
    const Quat first = quaternion_in(in["first"]), second = quaternion_in(in["second"]);
    return {{"quaternion", list(second * first)},
            {"row_vector_matrix", list(to_matrix(first) * to_matrix(second))},
            {"vector", list(Point<World>(vector_in(in["vector"])) *
                            (rotation<World>(first) * rotation<World>(second)))}};
}

Projection<Camera, Clip> centred_projection(const json& in) {
    const auto edges = Tangents::from_horizontal(degrees(in["fov_x_degrees"].get<float>()),
                                                 in["width_over_height"]);
    return perspective<Camera>(edges, in["near"], in["far"]).value();
}

json perspective_case(const json& in) {
    const auto camera_to_clip = centred_projection(in);
    const Point<Camera> point(vector_in(in["camera_point"]));
    return {{"row_vector_matrix", list(camera_to_clip.rows)},
            {"ndc", list((point * camera_to_clip).divided().value())}};
}

json look_at_case(const json& in) {
    const Point<World> eye(vector_in(in["eye"])), target(vector_in(in["target"]));
    const Direction<World> up(vector_in(in["up"])),
        fallback(vector_in(in.value("fallback_up", in["up"])));
    const auto view = look_at(eye, target, up, fallback).value();
    return {{"without_fallback", look_at(eye, target, up) ? "a view" : "error"},
            {"row_vector_matrix", list(to_matrix(view))},
            {"determinant", determinant(view.linear)},
            {"eye_in_camera", list(eye * view)},
            {"target_in_camera", list(target * view)}};
}

json winding_case(const json& in) {
    const auto view =
        look_at(Point<World>(vector_in(in["eye"])), Point<World>(vector_in(in["target"])),
                Direction<World>(vector_in(in["up"])))
            .value();
    Projection<Camera, Clip> camera_to_clip;
    for (const json& other : worked_cases()["cases"]) {
        if (other["id"] == in["projection"]) camera_to_clip = centred_projection(other["input"]);
    }
    const auto corner = [&](int i) { return Point<World>(vector_in(in["triangle"][i])); };
    const auto normal = normal_of(Triangle<World>{corner(0), corner(1), corner(2)});
    const auto edges_crossed = [](auto place) {
        return cross(place(1) - place(0), place(2) - place(0));
    };
    const float area =
        edges_crossed([&](int i) { return *(corner(i) * view * camera_to_clip).divided(); }).z / 2;
    return {{"world_normal", list(normal)},
            {"normal_moved_to_camera", list(normal * view)},
            {"edge_cross_in_camera", list(edges_crossed([&](int i) { return corner(i) * view; }))},
            {"ndc_signed_area", area},
            {"on_screen", area > 0 ? "counter-clockwise" : "clockwise"}};
}

/// Once as OpenVR writes it, with column vectors in its own axes, and once as the house does.
json view_projection_case(const json& in) {
    const Tangents edges = tangents_in(in["projection_raw"]);
    const ThreeRows head = three_rows_in(in["head_pose"]), eye = three_rows_in(in["eye_to_head"]);
    const Point<Tracker> point(vector_in(in["tracking_point"]));

    const auto tracker_from_head = from_openvr<column_vectors::Pose<Tracker, TrackerHead>>(head);
    const auto head_from_eye = from_openvr<column_vectors::Pose<TrackerHead, TrackerEye>>(eye);
    const auto clip_from_eye =
        for_column_vectors(*perspective<TrackerEye>(edges, in["near"], in["far"]));
    const auto clip_from_tracker =
        clip_from_eye * inverse(head_from_eye) * inverse(tracker_from_head);
    const auto uploaded =
        to_matrix<Matrix<float, 4, 4, Side::column, Order::column_major>>(clip_from_tracker);

    const auto view = inverse(from_openvr<Pose<Head, World>>(head)) *
                      inverse(from_openvr<Affine<Camera, Head>>(eye));
    const auto camera_to_clip = *perspective<Camera>(edges, in["near"], in["far"]);
    const auto clip = convert<World>(point) * view * camera_to_clip;
    return {{"projection", column_form(clip_from_eye)},
            {"head_point", list(inverse(tracker_from_head) * point)},
            {"eye_point", list(inverse(tracker_from_head * head_from_eye) * point)},
            {"view_projection", column_form(clip_from_tracker)},
            {"uploaded_floats", std::vector<float>(uploaded.data(), uploaded.data() + 16)},
            {"clip", {clip.x, clip.y, clip.z, clip.w}},
            {"ndc", list((clip_from_tracker * point).divided().value())},
            {"house_world_point", list(convert<World>(point))},
            {"house_view_row_vector_matrix", list(to_matrix(view))},
            {"house_projection_row_vector_matrix", list(camera_to_clip.rows)}};
}

json raw_projection_case(const json& in, ClipConvention clip) {
    const Tangents edges = tangents_in(in);
    const auto eye_to_clip = perspective<TrackerEye>(edges, in["near"], in["far"], clip).value();
    const Point<TrackerEye> point(vector_in(in.value("eye_point", json{0, 0, -1})));
    return {{"matrix", column_form(eye_to_clip)},
            {"matrix_minus_one_to_one",
             column_form(*perspective<TrackerEye>(edges, in["near"], in["far"], opengl_clip))},
            {"matrix_reversed_infinite",
             column_form(*perspective<TrackerEye>(edges, in["near"], infinity<>, reversed_clip))},
            {"degrees_up", radians(std::atan(edges.up)).degrees()},
            {"degrees_down", radians(std::atan(-edges.down)).degrees()},
            {"ndc", list((point * eye_to_clip).divided().value())}};
}

json decompose_case(const json& in) {
    const auto matrix = matrix_in<4>(in["matrix"]);
    const auto parts = decompose(from_matrix<Affine<Model, World>>(matrix));
    return {{"determinant", determinant(matrix)},
            {"translation", list(parts.position)},
            {"scale", list(parts.scale)},
            {"quaternion", list(parts.rotation)}};
}

json rotate_case(const json& in) {
    const auto turned = [&](QuaternionOrder order) {
        return list(
            rotate(vector_in(in["vector"]), to_quaternion(vector_in<4>(in["floats"]), order)));
    };
    return {{"read_as_xyzw", turned(QuaternionOrder::xyzw)},
            {"read_as_wxyz", turned(QuaternionOrder::wxyz)}};
}

json convert_pose_case(const json& in) {
    json rows = column_form(from_openvr<Pose<Head, World>>(three_rows_in(in["pose"])));
    rows.erase(3);
    return {{"pose", rows}};
}

json just(const Quat& q) {
    return {{"quaternion", list(q)}};
}

const std::map<std::string, json (*)(const json&)> operations = {
    {"compose", compose_case},
    {"convert", convert_case},
    {"convert_pose", convert_pose_case},
    {"decompose", decompose_case},
    {"euler_round_trip", euler_round_trip_case},
    {"euler_to_quaternion", euler_case},
    {"look_at", look_at_case},
    {"matrix_to_quaternion",
     [](const json& in) { return just(to_quaternion(matrix_in<3>(in["matrix"]))); }},
    {"perspective", perspective_case},
    {"projection_from_raw", [](const json& in) { return raw_projection_case(in, {}); }},
    {"projection_y_down", [](const json& in) { return raw_projection_case(in, vulkan_clip); }},
    {"rotate", rotate_case},
    {"rotation", rotation_case},
    {"rotation_between",
     [](const json& in) { return just(rotation_between(vector_in(in["a"]), vector_in(in["b"]))); }},
    {"slerp",
     [](const json& in) {
         return just(slerp(quaternion_in(in["a"]), quaternion_in(in["b"]), in["t"]));
     }},
    {"view_projection", view_projection_case},
    {"winding", winding_case},
};

bool agrees(const json& got, const json& expected, double tolerance, double sign) {
    if (expected.is_string()) return got == expected;
    if (expected.is_number()) {
        const double value = expected;
        return std::abs(sign * got.get<double>() - value) <=
               tolerance * std::max(1.0, std::abs(value));
    }
    return std::equal(got.begin(), got.end(), expected.begin(), expected.end(),
                      [&](const json& a, const json& b) { return agrees(a, b, tolerance, sign); });
}

TEST(WorkedCases, AllFiftyHold) {
    ASSERT_EQ(worked_cases()["cases"].size(), 50U);
    for (const json& entry : worked_cases()["cases"]) {
        const json results = operations.at(entry["op"])(entry["input"]);
        for (const auto& [key, expected] : entry["expected"].items()) {
            const json& got = results.at(key);
            EXPECT_TRUE(
                agrees(got, expected, entry["tolerance"], 1) ||
                (key.starts_with("quaternion") && agrees(got, expected, entry["tolerance"], -1)))
                << entry["id"] << " " << key << ": " << got << " is not " << expected;
        }
    }
}

TEST(WorkedCases, DescribeTheSameSystemsAsTheLibrary) {
    for (const auto& [name, expected] : worked_cases()["systems"].items()) {
        const System* system = find_system(name);
        ASSERT_NE(system, nullptr) << name;
        const Axes& its = system->axes;
        const json got{{"right", list(unit_vector(its.right))},
                       {"up", list(unit_vector(its.up))},
                       {"forward", list(unit_vector(its.forward))},
                       {"handedness", its.is_right_handed() ? "right" : "left"},
                       {"metres_per_unit", its.metres_per_unit},
                       {"quaternion_order",
                        system->quaternion_order == QuaternionOrder::xyzw ? "xyzw" : "wxyz"}};
        EXPECT_EQ(got, expected) << name;
    }
}

}  // namespace
}  // namespace vergence::test

#include "matrix_readings.hpp"

#include <algorithm>

#include <vergence/math/math.hpp>

namespace vergence::cli {
namespace {

using Triple = Vector<double, 3>;
using Square = Matrix<double, 4, 4>;
using Readings = std::vector<Reading>;

/// One way to fill a matrix for row vectors from the numbers.
struct Layout {
    Square matrix = Square::identity();
    std::string words;
    std::vector<double> translation_at{};  ///< Counting from 1.
};

std::vector<Layout> layouts_of(const std::vector<double>& numbers) {
    const int rows = numbers.size() == 9 ? 3 : 4, columns = numbers.size() == 16 ? 4 : 3;
    Layout across{.words =
                      "column vectors stored by rows (OpenVR), or row vectors stored by columns"};
    Layout along{
        .words =
            "row vectors stored by rows (Direct3D), or column vectors stored by columns (OpenGL)"};
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            across.matrix(row, column) = numbers[column * rows + row];
            along.matrix(row, column) = numbers[row * columns + column];
            if (row < 3 || column == 3) continue;
            across.translation_at.push_back(column * rows + row + 1);
            along.translation_at.push_back(row * columns + column + 1);
        }
    }
    if (across.matrix == along.matrix)
        return {{along.matrix, "any: the numbers read the same in each"}};
    return {across, along};
}

Fact triple_fact(std::string name, const Triple& v) {
    return {std::move(name), {v.x, v.y, v.z}};
}

Fact distance_fact(std::string name, double distance) {
    if (distance == infinity<double>) return {.name = std::move(name), .words = "infinite"};
    return {std::move(name), {distance}};
}

Fact depth_fact(ClipConvention clip) {
    return {.name = "depth_range",
            .words = std::to_string(clip.near_depth()) + ".." + std::to_string(clip.far_depth()) +
                     (clip.reversed_depth ? " (reversed)" : "")};
}

Fact looks_along_z(double sign) {
    return {.name = "looks_along", .words = sign < 0 ? "-Z (right-handed)" : "+Z (left-handed)"};
}

Fact clip_y_fact(const Square& m) {
    return {.name = "clip_y", .words = m(1, 1) < 0 ? "down (Vulkan)" : "up"};
}

bool at_right_angles(const Triple& a, const Triple& b, double step) {
    return std::abs(dot(a, b)) <= step * (length(a) + length(b));
}

Reading affine_reading(const Layout& layout, double step) {
    const auto affine = from_matrix<Affine<Model, World, double>>(layout.matrix);
    const Triple x = affine.linear.row(0), y = affine.linear.row(1), z = affine.linear.row(2);
    const auto [position, turn, scale] = decompose(affine);
    const auto error = scale - Triple{1, 1, 1};
    // Rounding is relative where the numbers are small enough to be printed with exponents.
    const double blur = step * std::min(1.0, length(scale));
    const bool square =
        at_right_angles(x, y, blur) && at_right_angles(y, z, blur) && at_right_angles(z, x, blur);
    const bool unit =
        std::max({std::abs(error.x), std::abs(error.y), std::abs(error.z)}) < 0.9 * step;

    Reading reading{!try_inverse(affine) ? "singular"
                    : !square            ? "sheared"
                    : scale.x < 0        ? "mirrored"
                    : unit               ? "rigid"
                                         : "scaled",
                    layout.words};
    auto& facts = reading.facts;
    if (!layout.translation_at.empty()) {
        facts = {triple_fact("translation", position.xyz()),
                 {"translation_at_numbers", layout.translation_at}};
    }
    if (reading.kind != "rigid") {
        facts.push_back(triple_fact("scale", scale));
        facts.push_back({"determinant", {determinant(affine.linear)}});
    }
    if (square) {
        facts.push_back({"quaternion_xyzw", {turn.x, turn.y, turn.z, turn.w}});
        facts.push_back({"angle_deg", {angle_of(turn).degrees()}});
        const Triple axis = normalize(to_rotation_vector(turn));
        if (axis != Triple{}) facts.push_back(triple_fact("axis", axis));
    }
    return reading;
}

/// A scale along the axes is also a parallel projection, if that would be at least a unit deep.
void add_orthographic(const Layout& layout, Readings& readings) {
    const Square& m = layout.matrix;
    const Triple scale{m(0, 0), m(1, 1), m(2, 2)}, shift = m.row(3).xyz();
    if (from_matrix<Affine<Model, Model, double>>(m).linear !=
            scaling<Model, Model, double>(scale).linear ||
        !(scale.x > 0 && scale.y != 0 && scale.z != 0 && std::abs(scale.z) <= 2) ||
        scale.x == scale.z) {
        return;
    }
    const auto ends = [&](int i) {
        return std::minmax({(-1 - shift[i]) / scale[i], (1 - shift[i]) / scale[i]});
    };
    for (const ClipConvention clip : {direct3d_clip, opengl_clip}) {
        readings.push_back(
            {"orthographic",
             layout.words,
             {looks_along_z(scale.z),
              clip_y_fact(m),
              {"left_right_down_up",
               {ends(0).first, ends(0).second, ends(1).first, ends(1).second}},
              depth_fact(clip),
              {"near", {(clip.near_depth() - shift.z) / std::abs(scale.z)}},
              {"far", {(1 - shift.z) / std::abs(scale.z)}},
              {.name = "if_reversed", .words = "it looks the other way, from -far to -near"}}});
    }
}

/// Each column is a plane. The x, y and w planes meet at the eye, and w measures distance ahead.
void add_perspective(const Layout& layout, double step, Readings& readings) {
    const double size = length(layout.matrix.column(3).xyz());
    if (size == 0) return;
    const Square m = layout.matrix * (1 / size);
    const Triple x = m.column(0).xyz(), y = m.column(1).xyz(), z = m.column(2).xyz(),
                 ahead = m.column(3).xyz();
    const Triple right = x - ahead * dot(x, ahead), up = y - ahead * dot(y, ahead);
    const auto planes = try_inverse(transpose(Matrix<double, 3, 3>::from_rows(x, y, ahead)));
    if (!planes || !at_right_angles(right, up, 4 * step)) return;
    const Triple eye = -Triple{m(3, 0), m(3, 1), m(3, 3)} * *planes;
    const bool alone = eye == Triple{} && std::abs(ahead.z) == 1 && right.y == 0;

    const auto edge = [&](const Triple& plane, const Triple& side, double ndc) {
        return (ndc - dot(plane, ahead)) / length(side);
    };
    BasicTangents<double> edges{edge(x, right, -1), edge(x, right, 1), edge(y, up, -1),
                                edge(y, up, 1)};
    if (alone && up.y < 0) edges = {edges.left, edges.right, -edges.up, -edges.down};
    const auto span = [](double low, double high) {
        return radians(std::atan(high) - std::atan(low)).degrees();
    };
    Reading reading{
        "perspective",
        layout.words,
        {alone ? looks_along_z(ahead.z) : triple_fact("eye", eye),
         alone ? clip_y_fact(m) : triple_fact("forward", ahead),
         {"horizontal_fov_deg", {span(edges.left, edges.right)}},
         {"vertical_fov_deg", {span(edges.down, edges.up)}},
         {"width_over_height", {edges.width() / edges.height()}},
         {"tangents_left_right_down_up", {edges.left, edges.right, edges.down, edges.up}}}};
    if (length(cross(z, ahead)) > 4 * step)
        reading.facts.push_back(
            {.name = "near_plane", .words = "oblique; distances are straight ahead"});

    // depth = a + b / distance
    const double a = dot(z, ahead), b = dot(z, eye) + m(3, 2);
    for (const bool from_minus_one : {false, true}) {
        const ClipConvention clip{.depth_from_minus_one = from_minus_one, .reversed_depth = b > 0};
        const double near_distance = b / (clip.near_depth() - a), gap = clip.far_depth() - a;
        // Depth that stops just short of its limit is how endless views avoid clipping the sky.
        const bool endless =
            std::abs(gap) < (alone ? 1e-7 : step) || (b / gap < 0 && std::abs(gap) < 1e-3);
        const double far_distance = endless ? infinity<double> : b / gap;
        if (!(near_distance > 0 && far_distance > near_distance)) continue;
        auto& facts = readings.emplace_back(reading).facts;
        facts.insert(
            facts.end(),
            {depth_fact(clip), {"near", {near_distance}}, distance_fact("far", far_distance)});
    }
}

}  // namespace

std::vector<Reading> readings_of(const PastedMatrix& matrix) {
    const auto layouts = layouts_of(matrix.numbers);
    Readings readings, odd;
    for (const Layout& layout : layouts) {
        const auto w = layout.matrix.column(3);
        if (length(w.xyz()) > 1e-6 || std::abs(w.w - 1) > 1e-5) continue;
        const Reading reading = affine_reading(layout, matrix.step);
        (reading.kind == "sheared" || reading.kind == "singular" ? odd : readings)
            .push_back(reading);
        if (matrix.numbers.size() == 16) add_orthographic(layout, readings);
    }
    if (!readings.empty() || !odd.empty()) return readings.empty() ? odd : readings;

    // Transposed, a projection often passes for another, but then w is no true distance.
    for (const Layout& layout : layouts) {
        const bool true_distance =
            std::abs(length(layout.matrix.column(3).xyz()) - 1) < 2 * matrix.step;
        add_perspective(layout, matrix.step, true_distance ? readings : odd);
    }
    return readings.empty() ? odd : readings;
}

}  // namespace vergence::cli

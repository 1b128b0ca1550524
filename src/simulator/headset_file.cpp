#include <filesystem>

#include <fmt/format.h>

#include <vergence/core/files.hpp>

#include "core/fail.hpp"
#include "core/json.hpp"
#include "core/paths.hpp"
#include "simulator/headset_profiles.hpp"

namespace vergence {
namespace {

constexpr std::size_t max_headset_bytes = 4 << 20;
constexpr std::size_t max_hidden_triangles = 2048;
constexpr double max_tangent = 100;

Tangents read_tangents(const Json& field) {
    const auto edge = [&](const char* key) {
        return static_cast<float>(field.at(key).number(-max_tangent, max_tangent));
    };
    const Tangents tangents{edge("left"), edge("right"), edge("bottom"), edge("top")};
    if (tangents.width() < 1e-3F) field.refuse("left must be less than right");
    if (tangents.height() < 1e-3F) {
        field.refuse("bottom must be less than top; OpenVR's GetProjectionRaw swaps the two");
    }
    return tangents;
}

Pose<Eye, Head> read_eye_to_head(const Json& field) {
    const std::vector<Json> rows = field.items(12);
    if (rows.size() != 3) field.refuse("expected three rows of four numbers");
    Mat3 turn;
    Vec3 position;
    for (int row = 0; row < 3; ++row) {
        const std::vector<float> numbers = rows[row].numbers(4, 1000);
        // The file's matrix is for column vectors.
        for (int column = 0; column < 3; ++column) turn(column, row) = numbers[column];
        position[row] = numbers[3];
    }
    const Mat3 rebuilt = to_matrix(to_quaternion(turn));
    for (int row = 0; row < 3; ++row) {
        if (!(length(rebuilt.row(row) - turn.row(row)) < 0.01F)) {
            field.refuse("its first three columns are not a rotation");
        }
    }
    if (length(position) > 1) field.refuse("the eye is over 1 m from the head; the unit is metres");
    constexpr AxisChange to_house(axes::openvr, Head::axes);
    return {Point<Head>(to_house.point(position)), to_house.rotation(to_quaternion(turn))};
}

// `unit` is what the numbers 0 and 1 stand for.
HiddenArea read_triangles(const Json& field, const Tangents& unit) {
    HiddenArea area;
    for (const Json& triangle : field.items(max_hidden_triangles)) {
        const std::vector<float> numbers = triangle.numbers(6, max_tangent);
        for (std::size_t i = 0; i < 6; i += 2) {
            area.push_back({unit.left + numbers[i] * unit.width(),
                            unit.down + numbers[i + 1] * unit.height()});
        }
    }
    return area;
}

HiddenArea read_hidden_area(const Json& eye, const Tangents& view) {
    const std::optional<Json> area = eye.find("hidden_area");
    for (const Json& holder : {area.value_or(eye), eye}) {
        if (const auto uv = holder.find("triangles_uv")) return read_triangles(*uv, view);
        if (const auto tan = holder.find("triangles_tan"))
            return read_triangles(*tan, {0, 1, 0, 1});
    }
    if (!area) return {};
    if (const auto count = area->find("triangles"); count && count->is_list()) {
        count->refuse(
            R"(name the list "triangles_tan" or "triangles_uv", to say what its unit is)");
    }
    const auto percent = area->find("percent");
    if (!percent) return {};
    return rounded_hidden_area(view, static_cast<float>(percent->number(0, 90) / 100));
}

std::vector<Json> eyes_in_order(const Json& field) {
    if (!field.is_list()) return {field.at("left"), field.at("right")};
    std::vector<Json> eyes = field.items(max_views);
    if (eyes.empty() || eyes.size() == 3) field.refuse("a headset has 1, 2 or 4 views");
    return eyes;
}

}  // namespace

Headset parse_headset(std::string_view json, std::string_view name) {
    const Json root = Json::parse(json, fmt::format("headset '{}'", name));
    Headset headset{.name = root.at("name").text(),
                    .refresh_hz = root.at("refresh_hz").number(1, 1000)};
    const std::vector<Json> size = root.at("render_size").items(2);
    if (size.size() != 2) root.at("render_size").refuse("expected a width and a height");
    headset.view_size = {static_cast<std::uint32_t>(size[0].whole_number(1, 16384)),
                         static_cast<std::uint32_t>(size[1].whole_number(1, 16384))};
    for (const Json& eye : eyes_in_order(root.at("eyes"))) {
        const Tangents tangents = read_tangents(eye.at("tan"));
        headset.views.push_back({read_eye_to_head(eye.at("eye_to_head")), tangents});
        headset.hidden_areas.push_back(read_hidden_area(eye, tangents));
    }
    if (const auto see_through = root.find("see_through")) {
        headset.see_through = see_through->boolean();
    }
    return headset;
}

Headset load_headset(std::string_view name_or_path) {
    if (auto headset = built_in_headset(name_or_path)) return *std::move(headset);
    std::error_code ignored;
    const bool is_name = name_or_path.find_first_of("./\\") == std::string_view::npos;
    if (is_name && !std::filesystem::exists(to_path(name_or_path), ignored)) {
        fail(ErrorCode::unreadable_file, "unknown headset '{}'; give a file, or one of: {}",
             name_or_path, fmt::join(headset_names(), ", "));
    }
    return parse_headset(read_file(std::string(name_or_path), max_headset_bytes), name_or_path);
}

}  // namespace vergence

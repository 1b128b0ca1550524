#include "core/pose_columns.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>
#include <span>

#include "core/fail.hpp"

namespace vergence {
namespace {

constexpr std::string_view slot_names[] = {"x", "y", "z", "qx", "qy", "qz", "qw", "time"};
constexpr std::size_t time_slot = 7;

constexpr std::string_view time_words[] = {"t",         "ts",      "time", "stamp",
                                           "timestamp", "seconds", "sec",  "secs"};
constexpr std::string_view position_words[] = {"t",     "p",           "pos", "position",
                                               "trans", "translation", "loc", "location"};
constexpr std::string_view rotation_words[] = {"q",   "quat",     "quaternion", "r",
                                               "rot", "rotation", "o",          "orientation"};

struct ColumnUnit {
    std::string_view name;
    int exponent;
};
constexpr ColumnUnit time_units[] = {{"s", 0},   {"sec", 0}, {"seconds", 0},
                                     {"ms", -3}, {"us", -6}, {"ns", -9}};
constexpr ColumnUnit length_units[] = {
    {"m", 0}, {"metres", 0}, {"meters", 0}, {"cm", -2}, {"mm", -3}};

const ColumnUnit* find_unit(std::span<const ColumnUnit> units, std::string_view name) {
    const auto found = std::ranges::find(units, name, &ColumnUnit::name);
    return found == units.end() ? nullptr : &*found;
}

/// Runs of letters and digits, in lower case. Bytes outside ASCII count as letters.
std::vector<std::string> name_words(std::string_view text) {
    std::vector<std::string> words(1);
    for (const unsigned char letter : text) {
        if (std::isalnum(letter) != 0 || letter > 127) {
            words.back() += static_cast<char>(std::tolower(letter));
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

struct ColumnMeaning {
    std::optional<std::size_t> slot;
    std::string unit;
};

/// Knows names such as "tx", "Pos X (mm)", "q_RS_w", "pose.orientation.w" and "time_ms".
ColumnMeaning meaning_of_column(std::string_view name) {
    const std::size_t bracket = std::min(name.find_first_of("(["), name.size());
    auto words = name_words(name.substr(0, bracket));
    std::string unit;
    if (const auto bracketed = name_words(name.substr(bracket)); !bracketed.empty()) {
        unit = bracketed.front();
    } else if (words.size() > 1 &&
               (find_unit(time_units, words.back()) || find_unit(length_units, words.back()))) {
        unit = words.back();
        words.pop_back();
    }
    if (words.empty()) return {};
    const auto among = [](std::span<const std::string_view> known, const std::string& word) {
        return std::ranges::find(known, word) != known.end();
    };
    if (std::ranges::all_of(words, [&](const auto& word) { return among(time_words, word); })) {
        return {time_slot, unit};
    }

    const std::size_t axis = std::string_view("xyzw").find(words.back().back());
    if (axis == std::string_view::npos) return {};
    words.back().pop_back();
    if (words.back().empty()) words.pop_back();
    if (words.empty()) return {axis == 3 ? 6 : axis, unit};
    for (const std::string& word : {words.front(), words.back()}) {
        if (among(rotation_words, word) && (word.size() > 1 || word == words.front())) {
            return {3 + axis, unit};
        }
        if (among(position_words, word) && axis < 3) return {axis, unit};
    }
    return {};
}

int exponent_of_unit(std::span<const ColumnUnit> units, const std::string& unit,
                     std::string_view column) {
    if (const ColumnUnit* known = find_unit(units, unit)) return known->exponent;
    fail(ErrorCode::invalid_file,
         "the unit of '{}' is unknown; lengths may be in m, cm or mm and times in s, ms, us or ns",
         column);
}

}  // namespace

PoseColumns unnamed_pose_columns(std::size_t count) {
    if (count != 7 && count != 8) {
        fail(ErrorCode::invalid_file,
             "there are {} values; give the 8 of 'time x y z qx qy qz qw', or a header that names "
             "the columns",
             count);
    }
    PoseColumns columns{.count = count};
    if (count == 8) columns.time = 0;
    std::iota(columns.pose.begin(), columns.pose.end(), count - 7);
    return columns;
}

bool names_pose_columns(const std::vector<std::string_view>& words) {
    const auto known = std::ranges::count_if(
        words, [](std::string_view word) { return meaning_of_column(word).slot.has_value(); });
    return known >= 3;
}

bool puts_w_first(const std::vector<std::string_view>& words) {
    const auto first = [&](std::size_t slot) {
        return std::ranges::find_if(
            words, [&](auto word) { return meaning_of_column(word).slot == slot; });
    };
    return first(6) < first(3);
}

PoseColumns named_pose_columns(const std::vector<std::string_view>& names) {
    PoseColumns columns{.count = names.size()};
    std::optional<std::size_t> found[std::size(slot_names)];
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto [slot, unit] = meaning_of_column(names[i]);
        if (!slot) {
            if (!names[i].empty()) columns.unused.emplace_back(names[i]);
            continue;
        }
        if (found[*slot]) {
            fail(ErrorCode::invalid_file, "the columns '{}' and '{}' could both be {}",
                 names[*found[*slot]], names[i], slot_names[*slot]);
        }
        found[*slot] = i;
        if (unit.empty()) continue;
        if (*slot == time_slot) {
            columns.time_exponent = exponent_of_unit(time_units, unit, names[i]);
        } else if (*slot < 3) {
            // MinGW's negative powers of ten are not correctly rounded.
            columns.metres_per_unit[*slot] =
                1 / std::pow(10.0, -exponent_of_unit(length_units, unit, names[i]));
        }
    }
    for (std::size_t slot = 0; slot < columns.pose.size(); ++slot) {
        if (!found[slot]) {
            fail(ErrorCode::invalid_file,
                 "the header has no column for {}; name them time, x, y, z, qx, qy, qz and qw",
                 slot_names[slot]);
        }
        columns.pose[slot] = *found[slot];
    }
    columns.time = found[time_slot];
    return columns;
}

}  // namespace vergence

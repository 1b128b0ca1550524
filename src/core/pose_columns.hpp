// Which column of a pose file holds what, going by the names in its header.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vergence {

struct PoseColumns {
    std::size_t count = 0;
    std::optional<std::size_t> time;
    std::array<std::size_t, 7> pose{};  ///< x y z qx qy qz qw
    int time_exponent = 0;              ///< -3 for milliseconds.
    std::array<std::optional<double>, 3> metres_per_unit{};
    std::vector<std::string> unused;
};

/// The TUM order. Throws `invalid_file` unless `count` is 8, or 7 for a file without times.
PoseColumns unnamed_pose_columns(std::size_t count);

/// Whether enough of `words` are names of pose columns for the line to be meant as a header.
bool names_pose_columns(const std::vector<std::string_view>& words);

/// Whether `words` name a quaternion's w before its x, against the TUM order.
bool puts_w_first(const std::vector<std::string_view>& words);

/// Throws `invalid_file` if a column is missing, named twice or in an unknown unit.
PoseColumns named_pose_columns(const std::vector<std::string_view>& names);

}  // namespace vergence

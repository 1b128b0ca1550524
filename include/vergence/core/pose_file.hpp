// Reading files with one pose on each line: TUM trajectories and CSV.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <vergence/math/quaternion.hpp>

namespace vergence {

inline constexpr std::size_t max_pose_file_bytes = std::size_t{256} << 20;
inline constexpr std::size_t max_pose_file_poses = 2'000'000;
inline constexpr std::size_t max_pose_line_bytes = 4096;
/// Of titles, comments and the header, before the first pose.
inline constexpr std::size_t max_pose_opening_lines = 1000;

/// In the file's own axes.
struct PoseSample {
    std::size_t line = 0;
    double seconds = 0;  ///< Need not increase from one sample to the next.
    std::string stamp;   ///< `seconds` with every digit that the file gave, or empty if untimed.
    Vector<double, 3> position{};
    Quaternion<double> rotation{};  ///< As written, so only within 2% of unit length.
};

struct PoseFile {
    std::vector<PoseSample> samples;  ///< At least one.
    bool has_times = false;
    std::vector<std::string> unused_columns;
};

/// Lines are `seconds x y z qx qy qz qw`, or the same without the time, unless a header names the
/// columns in another order. A header may also give units, and lengths then become multiples of
/// `metres_per_unit`. Spaces, tabs, commas, semicolons or bars separate the values; `#` starts a
/// comment. Throws `invalid_file` or `over_limit`, with `name` and the line.
PoseFile parse_pose_file(std::string_view text, const std::string& name,
                         double metres_per_unit = 1);

/// Also throws `unreadable_file`.
PoseFile read_pose_file(const std::string& path, double metres_per_unit = 1);

}  // namespace vergence

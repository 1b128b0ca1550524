#include "app/trace.hpp"

#include <cerrno>

#include <vergence/math/heading.hpp>

#include "core/fail.hpp"
#include "core/paths.hpp"

namespace vergence {
namespace {

template <class Space>
void append_pose(std::string& line, const char* key, const Pose<Space, World>& pose) {
    // Adding zero turns -0 into 0.
    const auto rounded = [](float value, double steps) {
        return std::round(value * steps) / steps + 0.0;
    };
    const auto [yaw, pitch, roll] = to_heading(pose.rotation);
    fmt::format_to(std::back_inserter(line), R"(, "{}": [{}, {}, {}, {}, {}, {}])", key,
                   rounded(pose.position.x, 1e5), rounded(pose.position.y, 1e5),
                   rounded(pose.position.z, 1e5), rounded(yaw.degrees(), 1e3),
                   rounded(pitch.degrees(), 1e3), rounded(roll.degrees(), 1e3));
}

}  // namespace

void Trace::note(const Rig& rig) {
    head_ = rig.head();
    for (const Hand hand : both_hands) grips_[hand] = rig.grip(hand);
}

void Trace::write(const Frame& frame, bool rendered) {
    line_.clear();
    fmt::format_to(std::back_inserter(line_), R"({{"time": {:.6f}, "rendered": {})",
                   frame.time.seconds(), rendered);
    append_pose(line_, "head", head_);
    for (const Hand hand : both_hands) {
        if (grips_[hand].is_valid()) append_pose(line_, name_of(hand), grips_[hand]);
    }
    line_ += "}\n";

    if (file_ && !file_.is_open()) file_.open(to_path(path_), std::ios::binary);
    if (file_ << line_ << std::flush) {
        whole_bytes_ += line_.size();
        return;
    }
    const std::string reason = std::generic_category().message(errno);
    if (file_.is_open()) {
        // A full disk takes part of a line, which would not be JSON.
        file_.close();
        std::error_code ignored;
        std::filesystem::resize_file(to_path(path_), whole_bytes_, ignored);
    }
    fail(ErrorCode::unwritable_file, "cannot write '{}': {}", path_, reason);
}

}  // namespace vergence

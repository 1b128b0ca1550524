#include "start.hpp"

#include <vergence/app/command_line.hpp>
#include <vergence/math/heading.hpp>

#include "core/fail.hpp"

namespace vergence::cli {
namespace {

constexpr std::string_view place_label = "feet and yaw: ";

}  // namespace

Start::Start(const Pose<Head, World>& head, float floor_height, AppOptions& options) {
    const Angle yaw = to_heading(head.rotation).yaw;
    options.head = {{0, 0, head.position.z - floor_height}, rotation_z(-yaw) * head.rotation};
    place_ = fmt::format("{}{},{},{},{}", place_label, head.position.x, head.position.y,
                         floor_height, yaw.radians());
    options.recording_note = place_;
}

bool Start::apply(const App& app, const Frame& frame, Rig& rig) {
    if (is_done_ || !frame.head.is_valid()) return false;
    is_done_ = true;
    const std::string_view place = place_.empty() ? app.replayed_note() : place_;
    if (!place.starts_with(place_label)) return true;
    try {
        const std::vector<double> numbers = parse_numbers(place.substr(place_label.size()), {4});
        const auto at = [&](std::size_t index) { return static_cast<float>(numbers[index]); };
        rig.place({at(0), at(1), at(2)}, radians(at(3)));
    } catch (const Error& error) {
        fail(ErrorCode::invalid_file, "the starting place is damaged: {}", error.what());
    }
    return true;
}

}  // namespace vergence::cli

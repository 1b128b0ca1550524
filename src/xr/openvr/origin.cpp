#include "xr/openvr/origin.hpp"

#include <vergence/math/heading.hpp>

#include "xr/derive.hpp"

namespace vergence::openvr {

Origin::Origin(const Api& api, ReferenceSpace space, RuntimeInfo& info) : api_(api), info_(info) {
    info.reference_space = space;
    api.compositor->SetTrackingSpace(standing);
    measure();
}

void Origin::on_event(std::uint32_t type, Frame& reading) {
    const bool is_standing_reset = type == EVREventType_VREvent_StandingZeroPoseReset;
    const bool is_seated_reset = type == EVREventType_VREvent_SeatedZeroPoseReset;
    if (!is_standing_reset && !is_seated_reset &&
        type != EVREventType_VREvent_ChaperoneUniverseHasChanged &&
        type != EVREventType_VREvent_ChaperoneDataHasChanged &&
        type != EVREventType_VREvent_ChaperoneRoomSetupFinished) {
        return;
    }
    const Pose<Stage, Stage> raw_to_old = inverse(stage_to_raw_);
    measure();
    const Pose<Stage, Stage> new_to_old = stage_to_raw_ * raw_to_old;
    const bool is_own_reset =
        info_.reference_space == ReferenceSpace::stage ? is_standing_reset : is_seated_reset;
    const bool has_moved =
        length(new_to_old.position.xyz()) > 1e-3F || scalar::abs(new_to_old.rotation.z) > 1e-3F;
    if (has_moved || (is_own_reset && !reading.has(EventType::recentered))) {
        reading.events.push_back({.type = EventType::recentered, .new_to_old = new_to_old});
    }
}

void Origin::measure() {
    using Move = Pose<Stage, Stage>;
    info_.play_area.reset();
    if (info_.reference_space == ReferenceSpace::stage) {
        Vec2 size;
        if (api_.chaperone->GetPlayAreaSize(&size.x, &size.y) && size.x > 0 && size.y > 0)
            info_.play_area = size;
    } else {
        const auto seat =
            to_pose<Move>(api_.system->GetSeatedZeroPoseToStandingAbsoluteTrackingPose());
        if (is_usable(seat))
            stage_to_standing_ = {seat.position, rotation_z(to_heading(seat.rotation).yaw)};
        if (info_.reference_space == ReferenceSpace::local_floor) stage_to_standing_.position.z = 0;
    }
    const auto raw = to_pose<Move>(api_.system->GetRawZeroPoseToStandingAbsoluteTrackingPose());
    if (is_usable(raw)) stage_to_raw_ = stage_to_standing_ * inverse(raw);
}

}  // namespace vergence::openvr

#include "xr/openxr/spaces.hpp"

#include "xr/derive.hpp"

namespace vergence::openxr {
namespace {

constexpr float usual_eye_height = 1.6F;

Pose<Stage, Stage> raised_by(float height) {
    return {.position = {0, 0, height}};
}

}  // namespace

Tracked<Model> locate_in(XrSpace space, XrSpace base, XrTime time,
                         const Point<Stage>* last_position) {
    XrSpaceVelocity motion{XR_TYPE_SPACE_VELOCITY};
    XrSpaceLocation location{XR_TYPE_SPACE_LOCATION, &motion};
    check(xrLocateSpace(space, base, time, &location), "locating a space");
    const XrSpaceLocationFlags flags = location.locationFlags;

    Tracked<Model> pose;
    if (has_all(flags, pose_valid)) {
        pose.position = from_openxr<Point<Stage>>(location.pose.position);
    } else if (last_position != nullptr &&
               has_all(flags, XR_SPACE_LOCATION_ORIENTATION_VALID_BIT)) {
        pose.position = *last_position;
    } else {
        return pose;
    }
    pose.rotation = from_openxr<Quat>(location.pose.orientation);
    if (!is_usable(pose)) return {};
    pose.tracking =
        has_all(flags, pose_valid | pose_tracked) ? Tracking::tracked : Tracking::inferred;
    if (has_all(motion.velocityFlags, XR_SPACE_VELOCITY_LINEAR_VALID_BIT)) {
        pose.velocity = from_openxr<Direction<Stage>>(motion.linearVelocity);
    }
    if (has_all(motion.velocityFlags, XR_SPACE_VELOCITY_ANGULAR_VALID_BIT)) {
        pose.angular_velocity = from_openxr<AngularVelocity<Stage>>(motion.angularVelocity);
    }
    return pose;
}

Spaces::Spaces(const Instance& instance, XrSession session, ReferenceSpace wanted,
               RuntimeInfo& info)
    : session_(session), info_(info), head_(make(XR_REFERENCE_SPACE_TYPE_VIEW)) {
    has_stage_ = lists(
        enumerate("listing spaces", XrReferenceSpaceType{}, xrEnumerateReferenceSpaces, session),
        XR_REFERENCE_SPACE_TYPE_STAGE);
    const bool lacks_stage = wanted == ReferenceSpace::stage && !has_stage_;
    info.reference_space = lacks_stage ? ReferenceSpace::local_floor : wanted;
    if (info.reference_space == ReferenceSpace::stage) {
        type_ = XR_REFERENCE_SPACE_TYPE_STAGE;
    } else if (info.reference_space == ReferenceSpace::local_floor) {
        if (instance.has(XR_EXT_LOCAL_FLOOR_EXTENSION_NAME)) {
            type_ = XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT;
        } else {
            floor_depth_ = usual_eye_height;
            is_floor_stale_ = has_stage_;
        }
    }
    if (wanted != ReferenceSpace::local) head_position_.z = usual_eye_height;
    stage_ = make(type_, floor_depth_);
    read_play_area();
}

Owned<XrSpace> Spaces::make(XrReferenceSpaceType type, float lowered_by) const {
    return create(
        "making a space", xrCreateReferenceSpace, xrDestroySpace, session_,
        XrReferenceSpaceCreateInfo{.type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                   .referenceSpaceType = type,
                                   .poseInReferenceSpace = to_unit_pose(raised_by(-lowered_by))});
}

void Spaces::expect(const XrEventDataReferenceSpaceChangePending& change) {
    if (change.referenceSpaceType == type_) pending_.push_back(change);
}

void Spaces::advance_to(XrTime time, Frame& reading) {
    while (!pending_.empty() && pending_.front().changeTime <= time) {
        const XrEventDataReferenceSpaceChangePending change = pending_.front();
        pending_.erase(pending_.begin());
        const float old_depth = floor_depth_;
        if (type_ == XR_REFERENCE_SPACE_TYPE_LOCAL &&
            info_.reference_space != ReferenceSpace::local && has_stage_) {
            is_floor_stale_ = true;
            find_floor(time);
        }
        Event event{EventType::recentered};
        if (change.poseValid) {
            event.new_to_old = raised_by(-floor_depth_) *
                               from_openxr<Pose<Stage, Stage>>(change.poseInPreviousSpace) *
                               raised_by(old_depth);
        }
        reading.events.push_back(event);
        read_play_area();
    }
    if (is_floor_stale_) find_floor(time);
}

void Spaces::find_floor(XrTime time) {
    const auto local = locate_in(make(XR_REFERENCE_SPACE_TYPE_LOCAL).get(),
                                 make(XR_REFERENCE_SPACE_TYPE_STAGE).get(), time);
    if (!local.is_valid()) return;
    floor_depth_ = local.position.z;
    is_floor_stale_ = false;
    stage_ = make(type_, floor_depth_);
}

void Spaces::read_play_area() {
    XrExtent2Df size{};
    info_.play_area.reset();
    if (type_ != XR_REFERENCE_SPACE_TYPE_STAGE) return;
    const XrResult result = xrGetReferenceSpaceBoundsRect(session_, type_, &size);
    if (is_accepted(result, "measuring the play area") && size.width > 0 && size.height > 0) {
        info_.play_area = Vec2{size.width, size.height};
    }
}

Tracked<Head> Spaces::locate_head(XrTime time) {
    const auto head = locate_in(head_.get(), stage(), time, &head_position_);
    if (head.is_valid()) head_position_ = head.position;
    return relabel<Head>(head);
}

PerView<View> Spaces::locate_views(const Display& display, XrTime time) const {
    const XrViewLocateInfo info{.type = XR_TYPE_VIEW_LOCATE_INFO,
                                .viewConfigurationType = display.configuration,
                                .displayTime = time,
                                .space = head_.get()};
    XrViewState state{XR_TYPE_VIEW_STATE};
    std::array<XrView, max_views> located{};
    located.fill({XR_TYPE_VIEW});
    std::uint32_t count = 0;
    check(xrLocateViews(session_, &info, &state, display.view_count, &count, located.data()),
          "locating the views");

    PerView<View> views;
    if (!has_all(state.viewStateFlags,
                 XR_VIEW_STATE_ORIENTATION_VALID_BIT | XR_VIEW_STATE_POSITION_VALID_BIT)) {
        return views;
    }
    for (const XrView& view : std::span(located).first(count)) {
        views.push_back({from_openxr<Pose<Eye, Head>>(view.pose), from_openxr<Tangents>(view.fov)});
    }
    return views;
}

}  // namespace vergence::openxr

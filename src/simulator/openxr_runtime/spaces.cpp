// Spaces, and locating them and the views.
#include "simulator/openxr_runtime/spaces.hpp"

#include "simulator/openxr_runtime/functions.hpp"

namespace vergence::openxr_runtime {
namespace {

std::vector<XrReferenceSpaceType> reference_spaces(const Instance& instance) {
    std::vector types{XR_REFERENCE_SPACE_TYPE_VIEW, XR_REFERENCE_SPACE_TYPE_LOCAL,
                      XR_REFERENCE_SPACE_TYPE_STAGE};
    if (instance.extensions.contains(XR_EXT_LOCAL_FLOOR_EXTENSION_NAME))
        types.push_back(XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT);
    return types;
}

void check_reference_space(const Instance& instance, XrReferenceSpaceType type) {
    // Programs try the spaces that they would like, so this is an answer and no fault.
    if (std::ranges::count(reference_spaces(instance), type) == 0) {
        throw Refusal{XR_ERROR_REFERENCE_SPACE_UNSUPPORTED};
    }
}

Tracked<Model> reference_in_room(XrReferenceSpaceType type, const Moment& moment) {
    if (type == XR_REFERENCE_SPACE_TYPE_VIEW) return relabel<Model>(moment.room.head);
    const ReferenceSpace space = type == XR_REFERENCE_SPACE_TYPE_STAGE ? ReferenceSpace::stage
                                 : type == XR_REFERENCE_SPACE_TYPE_LOCAL
                                     ? ReferenceSpace::local
                                     : ReferenceSpace::local_floor;
    const Pose<Stage, Stage>& origin = moment.origins[static_cast<std::size_t>(space)];
    return {{origin.position, origin.rotation}, {}, {}, Tracking::tracked};
}

Tracked<Model> source_in_room(std::string_view path, const Frame& room) {
    const InputPath input = *parse_input_path(path);
    if (const auto hand = input.hand()) {
        const HandState& state = room.hands[*hand];
        return input.identifier == "aim" ? relabel<Model>(state.aim) : relabel<Model>(state.grip);
    }
    if (input.identifier == "gaze_ext") return relabel<Model>(room.gaze);
    for (const Tracker& tracker : room.trackers) {
        if (input.user.ends_with("/" + tracker.role)) return tracker.pose;
    }
    return {};
}

XrResult enumerate_reference_spaces(Host& host, XrSession handle, std::uint32_t capacity,
                                    std::uint32_t* count, XrReferenceSpaceType* items) {
    host.session(handle);
    return give_list(reference_spaces(host.instance()), capacity, count, items);
}

XrResult create_reference_space(Host& host, XrSession handle,
                                const XrReferenceSpaceCreateInfo* info, XrSpace* space) {
    Session& session = host.session(handle);
    check_reference_space(host.instance(), checked(info).referenceSpaceType);
    checked(space) = session.spaces.add(
        host.new_id(), {.reference = info->referenceSpaceType,
                        .offset = checked_pose<Model, Model>(info->poseInReferenceSpace)});
    return XR_SUCCESS;
}

XrResult create_action_space(Host& host, XrSession handle, const XrActionSpaceCreateInfo* info,
                             XrSpace* space) {
    Session& session = host.session(handle);
    const ActionObject& action = host.instance().actions.at(checked(info).action);
    action.check_use(XR_ACTION_TYPE_POSE_INPUT, info->subactionPath);
    checked(space) = session.spaces.add(
        host.new_id(), {.action = info->action,
                        .subaction_path = info->subactionPath,
                        .offset = checked_pose<Model, Model>(info->poseInActionSpace)});
    return XR_SUCCESS;
}

XrResult destroy_space(Host& host, XrSpace handle) {
    host.session_even_if_lost().spaces.remove(handle);
    return XR_SUCCESS;
}

XrResult get_bounds(Host& host, XrSession handle, XrReferenceSpaceType type, XrExtent2Df* bounds) {
    host.session(handle);
    check_reference_space(host.instance(), type);
    const auto area = type == XR_REFERENCE_SPACE_TYPE_STAGE ? host.model.play_area() : std::nullopt;
    checked(bounds) = area ? XrExtent2Df{area->x, area->y} : XrExtent2Df{};
    return area ? XR_SUCCESS : XR_SPACE_BOUNDS_UNAVAILABLE;
}

// Two spaces that are fixed to the head can be related even while it is not tracked.
bool is_on_head(Host& host, XrSpace handle) {
    return host.session().spaces.at(handle).reference == XR_REFERENCE_SPACE_TYPE_VIEW;
}

XrResult locate_space(Host& host, XrSpace handle, XrSpace base_handle, XrTime time,
                      XrSpaceLocation* location) {
    const Tracked<Model> space = locate_in_room(host, handle, time);
    const Tracked<Model> base = locate_in_room(host, base_handle, time);
    const bool is_known = (space.is_valid() && base.is_valid()) ||
                          (is_on_head(host, handle) && is_on_head(host, base_handle));
    const auto room_to_base = inverse(base);
    checked(location).locationFlags = is_known ? fully_tracked : 0;
    // A program that reads a pose that is not valid should not get away with it.
    location->pose = to_openxr<XrPosef>(is_known ? space * room_to_base : Pose<Model, Model>());
    if (auto* velocity = find_in_chain<XrSpaceVelocity>(location->next)) {
        velocity->velocityFlags =
            is_known ? XR_SPACE_VELOCITY_LINEAR_VALID_BIT | XR_SPACE_VELOCITY_ANGULAR_VALID_BIT : 0;
        const Direction<Stage> carried =
            base.velocity + cross(base.angular_velocity, space.position - base.position);
        velocity->linearVelocity = to_openxr<XrVector3f>((space.velocity - carried) * room_to_base);
        velocity->angularVelocity =
            to_openxr<XrVector3f>((space.angular_velocity - base.angular_velocity) * room_to_base);
    }
    if (auto* gaze = find_in_chain<XrEyeGazeSampleTimeEXT>(location->next)) gaze->time = time;
    return XR_SUCCESS;
}

XrResult locate_views(Host& host, XrSession handle, const XrViewLocateInfo* info,
                      XrViewState* state, std::uint32_t capacity, std::uint32_t* count,
                      XrView* items) {
    Session& session = host.session(handle);
    const std::uint32_t view_count = host.view_count(checked(info).viewConfigurationType);
    require(!session.is_running || info->viewConfigurationType == session.view_configuration,
            XR_ERROR_VALIDATION_FAILURE, "the session was begun with another view configuration");
    const Frame& room = host.moment_at(info->displayTime).room;
    const Tracked<Model> base = locate_in_room(host, info->space, info->displayTime);
    const bool is_head_relative = is_on_head(host, info->space);
    const bool is_known = is_head_relative || (room.head.is_valid() && base.is_valid());
    const Pose<Head, Model> head_to_base =
        is_head_relative ? relabel<Head, Model>(inverse(session.spaces.at(info->space).offset))
        : is_known       ? room.head * inverse(base)
                         : Pose<Head, Model>();
    checked(state).viewStateFlags = is_known ? fully_tracked : 0;
    return give(view_count, capacity, count, items, [&](XrView& view, std::size_t i) {
        view.pose = to_openxr<XrPosef>(room.views[i].eye_to_head * head_to_base);
        view.fov = to_openxr<XrFovf>(room.views[i].tangents);
    });
}

}  // namespace

Tracked<Model> locate_in_room(Host& host, XrSpace handle, XrTime time) {
    Session& session = host.session();
    const SpaceObject& space = session.spaces.at(handle);
    const Moment& moment = host.moment_at(time);
    Tracked<Model> parent;
    if (space.held_in) {
        if (session.state == XR_SESSION_STATE_FOCUSED) {
            parent = relabel<Model>(moment.room.hands[*space.held_in].grip);
        }
    } else if (space.action == XR_NULL_HANDLE) {
        parent = reference_in_room(space.reference, moment);
    } else if (const auto state = session.synced.find({space.action, space.subaction_path});
               state != session.synced.end() && state->second.is_active) {
        parent = source_in_room(state->second.source, moment.room);
    }
    const Pose<Model, Stage> pose = space.offset * parent;
    return {pose, parent.velocity + cross(parent.angular_velocity, pose.position - parent.position),
            parent.angular_velocity, parent.tracking};
}

Functions space_functions() {
    return {{VERGENCE_FUNCTION(xrEnumerateReferenceSpaces, enumerate_reference_spaces)},
            {VERGENCE_FUNCTION(xrCreateReferenceSpace, create_reference_space)},
            {VERGENCE_FUNCTION(xrCreateActionSpace, create_action_space)},
            {VERGENCE_FUNCTION(xrDestroySpace, destroy_space)},
            {VERGENCE_FUNCTION(xrGetReferenceSpaceBoundsRect, get_bounds)},
            {VERGENCE_FUNCTION(xrLocateSpace, locate_space)},
            {VERGENCE_FUNCTION(xrLocateViews, locate_views)}};
}

}  // namespace vergence::openxr_runtime

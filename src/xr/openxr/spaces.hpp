// The stage, and locating things in it. Poses leave here in house axes.
#pragma once

#include <vergence/math/interop/openxr.hpp>
#include <vergence/xr/frame.hpp>

#include "xr/openxr/display.hpp"

namespace vergence::openxr {

inline constexpr XrPosef identity_pose{{0, 0, 0, 1}, {0, 0, 0}};
inline constexpr XrSpaceLocationFlags pose_valid =
    XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_POSITION_VALID_BIT;
inline constexpr XrSpaceLocationFlags pose_tracked =
    XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT | XR_SPACE_LOCATION_POSITION_TRACKED_BIT;

constexpr bool has_all(XrFlags64 flags, XrFlags64 wanted) {
    return (flags & wanted) == wanted;
}

template <class From, class To>
XrPosef to_unit_pose(const Pose<From, To>& pose) {
    return to_openxr<XrPosef>(Pose<From, To>{pose.position, normalize(pose.rotation)});
}

/// Where `space` is in `base`. With `last_position`, a rotation alone is enough to go on.
Tracked<Model> locate_in(XrSpace space, XrSpace base, XrTime time,
                         const Point<Stage>* last_position = nullptr);

class Spaces {
public:
    Spaces(const Instance& instance, XrSession session, ReferenceSpace wanted, RuntimeInfo& info);

    XrSpace stage() const { return stage_.get(); }

    void expect(const XrEventDataReferenceSpaceChangePending& change);
    /// Applies the changes that are due by `time`, and adds their events.
    void advance_to(XrTime time, Frame& reading);

    template <class Space>
    Tracked<Space> locate(XrSpace space, XrTime time) const {
        return relabel<Space>(locate_in(space, stage(), time));
    }
    Tracked<Head> locate_head(XrTime time);
    /// Empty if the runtime does not know.
    PerView<View> locate_views(const Display& display, XrTime time) const;

private:
    Owned<XrSpace> make(XrReferenceSpaceType type, float lowered_by = 0) const;
    void find_floor(XrTime time);
    void read_play_area();

    XrSession session_;
    RuntimeInfo& info_;
    bool has_stage_ = false;
    XrReferenceSpaceType type_ = XR_REFERENCE_SPACE_TYPE_LOCAL;
    /// Without `XR_EXT_local_floor`, the floor is the local space lowered by this much.
    float floor_depth_ = 0;
    bool is_floor_stale_ = false;
    Owned<XrSpace> head_;
    Owned<XrSpace> stage_;
    Point<Stage> head_position_;
    std::vector<XrEventDataReferenceSpaceChangePending> pending_;
};

}  // namespace vergence::openxr

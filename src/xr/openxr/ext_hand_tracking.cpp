#include "xr/openxr/extension.hpp"

namespace vergence::openxr {
namespace {

static_assert(hand_joint_count == XR_HAND_JOINT_COUNT_EXT);

class HandTracking final : public Extension {
public:
    explicit HandTracking(const Context& context) : context_(context) {
        for (const Hand hand : both_hands) {
            const XrHandTrackerCreateInfoEXT info{
                .type = XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT,
                .hand = hand == Hand::left ? XR_HAND_LEFT_EXT : XR_HAND_RIGHT_EXT,
                .handJointSet = XR_HAND_JOINT_SET_DEFAULT_EXT};
            trackers_[hand] =
                create("making a hand tracker",
                       VERGENCE_XR_FUNCTION(context.instance, xrCreateHandTrackerEXT),
                       VERGENCE_XR_FUNCTION(context.instance, xrDestroyHandTrackerEXT),
                       context.session, info);
        }
    }

    void read(XrTime time, Frame& reading) override {
        for (const Hand hand : both_hands) reading.skeletons[hand] = locate(hand, time);
    }

private:
    std::optional<HandSkeleton> locate(Hand hand, XrTime time) const {
        std::array<XrHandJointLocationEXT, hand_joint_count> joints{};
        XrHandJointLocationsEXT locations{.type = XR_TYPE_HAND_JOINT_LOCATIONS_EXT,
                                          .jointCount = count_of(joints),
                                          .jointLocations = joints.data()};
        const XrHandJointsLocateInfoEXT info{.type = XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT,
                                             .baseSpace = context_.spaces.stage(),
                                             .time = time};
        check(locate_(trackers_[hand].get(), &info, &locations), "locating fingers");
        if (!locations.isActive) return std::nullopt;

        HandSkeleton skeleton;
        for (std::size_t i = 0; i < joints.size(); ++i) {
            if (!has_all(joints[i].locationFlags, pose_valid)) return std::nullopt;
            skeleton.joints[i] = {from_openxr<Pose<Model, Stage>>(joints[i].pose),
                                  joints[i].radius};
        }
        return skeleton;
    }

    Context context_;
    PFN_xrLocateHandJointsEXT locate_ =
        VERGENCE_XR_FUNCTION(context_.instance, xrLocateHandJointsEXT);
    PerHand<Owned<XrHandTrackerEXT>> trackers_;
};

}  // namespace

std::unique_ptr<Extension> ext_hand_tracking(const Context& context) {
    if (!context.instance.has(XR_EXT_HAND_TRACKING_EXTENSION_NAME)) return nullptr;
    XrSystemHandTrackingPropertiesEXT properties{XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT};
    context.instance.system_properties(&properties);
    if (!properties.supportsHandTracking) return nullptr;
    context.info.capabilities.hand_joints = true;
    return std::make_unique<HandTracking>(context);
}

}  // namespace vergence::openxr

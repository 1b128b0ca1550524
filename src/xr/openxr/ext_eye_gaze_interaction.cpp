#include "xr/openxr/extension.hpp"

namespace vergence::openxr {
namespace {

class EyeGaze final : public Extension {
public:
    EyeGaze(const Spaces& spaces, Owned<XrSpace> gaze) : spaces_(spaces), gaze_(std::move(gaze)) {}

    void read(XrTime time, Frame& reading) override {
        reading.gaze = spaces_.locate<Aim>(gaze_.get(), time);
    }

private:
    const Spaces& spaces_;
    Owned<XrSpace> gaze_;
};

}  // namespace

std::unique_ptr<Extension> ext_eye_gaze_interaction(const Context& context) {
    if (!context.instance.has(XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME)) return nullptr;
    XrSystemEyeGazeInteractionPropertiesEXT properties{
        XR_TYPE_SYSTEM_EYE_GAZE_INTERACTION_PROPERTIES_EXT};
    context.instance.system_properties(&properties);
    if (!properties.supportsEyeGazeInteraction) return nullptr;
    auto spaces = context.input.add_poses("gaze", "/interaction_profiles/ext/eye_gaze_interaction",
                                          {"/user/eyes_ext/input/gaze_ext/pose"});
    if (spaces.empty()) return nullptr;
    context.info.capabilities.eye_gaze = true;
    return std::make_unique<EyeGaze>(context.spaces, std::move(spaces.front()));
}

}  // namespace vergence::openxr

// The headset and its view configurations.
#include "simulator/openxr_runtime/functions.hpp"

namespace vergence::openxr_runtime {
namespace {

XrResult get_system(Host& host, XrInstance handle, const XrSystemGetInfo* info, XrSystemId* id) {
    host.instance(handle);
    const bool may_be_handheld = host.model.headset().views.size() == 1;
    if (checked(info).formFactor != XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY && !may_be_handheld) {
        return XR_ERROR_FORM_FACTOR_UNSUPPORTED;
    }
    if (host.is_away(Connection::session_lost)) return XR_ERROR_FORM_FACTOR_UNAVAILABLE;
    host.instance(handle);  // That turn may have lost the runtime too.
    checked(id) = system_id;
    return XR_SUCCESS;
}

XrResult get_system_properties(Host& host, XrInstance handle, XrSystemId id,
                               XrSystemProperties* properties) {
    host.system(handle, id);
    checked(properties).systemId = id;
    properties->vendorId = 0;
    copy_text(host.model.headset().name, properties->systemName, sizeof properties->systemName);
    properties->graphicsProperties = {max_image_side, max_image_side, max_layers};
    properties->trackingProperties = {XR_TRUE, XR_TRUE};
    if (auto* hands = find_in_chain<XrSystemHandTrackingPropertiesEXT>(properties->next)) {
        hands->supportsHandTracking = XR_TRUE;
    }
    if (auto* gaze = find_in_chain<XrSystemEyeGazeInteractionPropertiesEXT>(properties->next)) {
        gaze->supportsEyeGazeInteraction = XR_TRUE;
    }
    return XR_SUCCESS;
}

XrResult enumerate_view_configurations(Host& host, XrInstance handle, XrSystemId id,
                                       std::uint32_t capacity, std::uint32_t* count,
                                       XrViewConfigurationType* items) {
    host.system(handle, id);
    return give_list(host.view_configurations(), capacity, count, items);
}

XrResult get_view_configuration(Host& host, XrInstance handle, XrSystemId id,
                                XrViewConfigurationType type,
                                XrViewConfigurationProperties* properties) {
    host.system(handle, id);
    host.view_count(type);
    checked(properties).viewConfigurationType = type;
    properties->fovMutable = XR_TRUE;
    return XR_SUCCESS;
}

XrResult enumerate_views(Host& host, XrInstance handle, XrSystemId id, XrViewConfigurationType type,
                         std::uint32_t capacity, std::uint32_t* count,
                         XrViewConfigurationView* items) {
    host.system(handle, id);
    const PixelSize size = host.view_size();
    return give(host.view_count(type), capacity, count, items, [&](auto& view, std::size_t) {
        view = {view.type,   view.next,      size.width, max_image_side,
                size.height, max_image_side, 1,          1};
    });
}

XrResult enumerate_blend_modes(Host& host, XrInstance handle, XrSystemId id,
                               XrViewConfigurationType type, std::uint32_t capacity,
                               std::uint32_t* count, XrEnvironmentBlendMode* items) {
    host.system(handle, id);
    host.view_count(type);
    return give_list(host.blend_modes(), capacity, count, items);
}

}  // namespace

Functions system_functions() {
    return {{VERGENCE_FUNCTION(xrGetSystem, get_system)},
            {VERGENCE_FUNCTION(xrGetSystemProperties, get_system_properties)},
            {VERGENCE_FUNCTION(xrEnumerateViewConfigurations, enumerate_view_configurations)},
            {VERGENCE_FUNCTION(xrGetViewConfigurationProperties, get_view_configuration)},
            {VERGENCE_FUNCTION(xrEnumerateViewConfigurationViews, enumerate_views)},
            {VERGENCE_FUNCTION(xrEnumerateEnvironmentBlendModes, enumerate_blend_modes)}};
}

}  // namespace vergence::openxr_runtime

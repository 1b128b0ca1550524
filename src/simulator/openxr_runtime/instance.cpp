// Instances, their extensions, events and paths.
#include "simulator/openxr_runtime/functions.hpp"

namespace vergence::openxr_runtime {
namespace {

using Extension = std::pair<std::string_view, std::uint32_t>;

std::vector<Extension> offered_extensions(const Host& host) {
    std::vector<Extension> offered{
        {XR_KHR_VULKAN_ENABLE_EXTENSION_NAME, XR_KHR_vulkan_enable_SPEC_VERSION},
        {XR_KHR_VULKAN_ENABLE2_EXTENSION_NAME, XR_KHR_vulkan_enable2_SPEC_VERSION},
        {XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME,
         XR_KHR_composition_layer_depth_SPEC_VERSION},
        {XR_KHR_COMPOSITION_LAYER_CYLINDER_EXTENSION_NAME,
         XR_KHR_composition_layer_cylinder_SPEC_VERSION},
        {XR_KHR_VISIBILITY_MASK_EXTENSION_NAME, XR_KHR_visibility_mask_SPEC_VERSION},
        {XR_EXT_HAND_TRACKING_EXTENSION_NAME, XR_EXT_hand_tracking_SPEC_VERSION},
        {XR_EXT_EYE_GAZE_INTERACTION_EXTENSION_NAME, XR_EXT_eye_gaze_interaction_SPEC_VERSION},
        {XR_FB_DISPLAY_REFRESH_RATE_EXTENSION_NAME, XR_FB_display_refresh_rate_SPEC_VERSION},
        {XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME, 1},
        {XR_MSFT_CONTROLLER_MODEL_EXTENSION_NAME, XR_MSFT_controller_model_SPEC_VERSION},
        {XR_VARJO_QUAD_VIEWS_EXTENSION_NAME, XR_VARJO_quad_views_SPEC_VERSION},
        {XR_EXT_UUID_EXTENSION_NAME, 1},
        {XR_EXT_RENDER_MODEL_EXTENSION_NAME, 1},
        {XR_EXT_INTERACTION_RENDER_MODEL_EXTENSION_NAME, 1},
        {XR_EXT_LOCAL_FLOOR_EXTENSION_NAME, 1}};
    for (const ControllerProfile& profile : controller_profiles()) {
        const Extension needed{profile.extension, 1};
        if (!profile.extension.empty() && offered.back() != needed) offered.push_back(needed);
    }
    const std::string withheld = ',' + host.settings.without + ',';
    std::erase_if(offered, [&](const Extension& extension) {
        return withheld.find(fmt::format(",{},", extension.first)) != std::string::npos;
    });
    return offered;
}

XrResult enumerate_extensions(Host& host, const char* layer, std::uint32_t capacity,
                              std::uint32_t* count, XrExtensionProperties* items) {
    if (layer != nullptr && *layer != '\0') return XR_ERROR_API_LAYER_NOT_PRESENT;
    const std::vector<Extension> offered = offered_extensions(host);
    return give(offered.size(), capacity, count, items, [&](auto& item, std::size_t i) {
        copy_text(offered[i].first, item.extensionName, sizeof item.extensionName);
        item.extensionVersion = offered[i].second;
    });
}

XrResult create_instance(Host& host, const XrInstanceCreateInfo* info, XrInstance* handle) {
    const XrApplicationInfo& application = checked(info).applicationInfo;
    require(!host.current, XR_ERROR_LIMIT_REACHED, "destroy the earlier instance first");
    require(application.applicationName[0] != '\0', XR_ERROR_NAME_INVALID,
            "the application needs a name");
    if (XR_VERSION_MAJOR(application.apiVersion) != 1 ||
        XR_VERSION_MINOR(application.apiVersion) != 0) {
        Log().warning("The simulator has OpenXR 1.0, and the program asked for another version.");
        return XR_ERROR_API_VERSION_UNSUPPORTED;
    }
    std::set<std::string, std::less<>> extensions;
    for (std::uint32_t i = 0; i < info->enabledExtensionCount; ++i) {
        const std::string_view name = info->enabledExtensionNames[i];
        if (std::ranges::count(offered_extensions(host), name, &Extension::first) == 0) {
            refuse(XR_ERROR_EXTENSION_NOT_PRESENT, "the simulator does not have {}", name);
        }
        extensions.emplace(name);
    }
    if (host.is_away(Connection::runtime_lost)) return XR_ERROR_RUNTIME_UNAVAILABLE;
    checked(handle) = reinterpret_cast<XrInstance>(host.new_id());
    host.current = Instance{.handle = *handle, .extensions = std::move(extensions)};
    return XR_SUCCESS;
}

XrResult destroy_instance(Host& host, XrInstance handle) {
    require(host.instance_even_if_lost().handle == handle, XR_ERROR_HANDLE_INVALID,
            "that is not the instance");
    host.current.reset();
    host.save();
    return XR_SUCCESS;
}

XrResult get_instance_properties(Host& host, XrInstance handle, XrInstanceProperties* properties) {
    host.instance(handle);
    checked(properties).runtimeVersion = RUNTIME_VERSION;
    copy_text("Vergence simulator", properties->runtimeName, sizeof properties->runtimeName);
    return XR_SUCCESS;
}

// A tracker is announced as soon as the model has it.
void announce_trackers(const Host& host, Instance& instance) {
    if (!instance.extensions.contains(XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME)) return;
    for (const Tracker& tracker : host.model.room().trackers) {
        if (instance.trackers.contains(tracker.role)) continue;
        auto& paths = instance.trackers[tracker.role];
        paths = {.type = XR_TYPE_VIVE_TRACKER_PATHS_HTCX,
                 .persistentPath = instance.path("/devices/vergence/" + tracker.role),
                 .rolePath = instance.path("/user/vive_tracker_htcx/role/" + tracker.role)};
        instance.send(XrEventDataViveTrackerConnectedHTCX{.paths = &paths});
    }
}

XrResult enumerate_trackers(Host& host, XrInstance handle, std::uint32_t capacity,
                            std::uint32_t* count, XrViveTrackerPathsHTCX* items) {
    Instance& instance = host.instance(handle);
    announce_trackers(host, instance);
    auto tracker = instance.trackers.begin();
    return give(instance.trackers.size(), capacity, count, items, [&](auto& item, std::size_t) {
        item.persistentPath = tracker->second.persistentPath;
        item.rolePath = tracker++->second.rolePath;
    });
}

XrResult poll_event(Host& host, XrInstance handle, XrEventDataBuffer* event) {
    checked(event);
    if (!host.current || host.current->events.empty())
        announce_trackers(host, host.instance(handle));
    Instance& instance = *host.current;
    const std::optional<Session>& session = instance.session;
    const bool is_mid_frame = session && (session->is_waited || session->is_begun);
    if (!instance.is_lost && !is_mid_frame) host.start_turn();
    if (!instance.events.empty()) {
        *event = instance.events.front();
        instance.events.pop_front();
        return XR_SUCCESS;
    }
    // With no frames to count turns by, each emptying of the queue is one.
    if (session && !session->is_running && !host.can_show()) {
        ++host.report.idle_polls;
        host.end_turn();
    }
    return XR_EVENT_UNAVAILABLE;
}

XrResult result_to_string(Host& /*host*/, XrInstance /*handle*/, XrResult value, char* buffer) {
    copy_text(name_of(value), buffer, XR_MAX_RESULT_STRING_SIZE);
    return XR_SUCCESS;
}

XrResult type_to_string(Host& /*host*/, XrInstance /*handle*/, XrStructureType value,
                        char* buffer) {
    copy_text(name_of(value), buffer, XR_MAX_STRUCTURE_NAME_SIZE);
    return XR_SUCCESS;
}

XrResult string_to_path(Host& host, XrInstance handle, const char* text, XrPath* path) {
    const std::string_view name = &checked(text);
    bool is_valid = name.starts_with('/') && name.size() < XR_MAX_PATH_LENGTH &&
                    name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_./") == name.npos;
    for (std::size_t slash = 0; is_valid && slash != name.npos; slash = name.find('/', slash + 1)) {
        // Each part needs something other than full stops.
        const std::size_t next = name.find_first_not_of('.', slash + 1);
        is_valid = next != name.npos && name[next] != '/';
    }
    if (!is_valid)
        refuse(XR_ERROR_PATH_FORMAT_INVALID, "'{:.300}' is not a well-formed path", name);
    checked(path) = host.instance(handle).path(name);
    return XR_SUCCESS;
}

XrResult path_to_string(Host& host, XrInstance handle, XrPath path, std::uint32_t capacity,
                        std::uint32_t* count, char* buffer) {
    return give_text(host.instance(handle).text_of(path), capacity, count, buffer);
}

}  // namespace

Functions instance_functions() {
    return {{VERGENCE_FUNCTION(xrEnumerateInstanceExtensionProperties, enumerate_extensions)},
            {VERGENCE_FUNCTION(xrCreateInstance, create_instance)},
            {VERGENCE_FUNCTION(xrDestroyInstance, destroy_instance)},
            {VERGENCE_FUNCTION(xrGetInstanceProperties, get_instance_properties)},
            {VERGENCE_FUNCTION(xrPollEvent, poll_event)},
            {VERGENCE_FUNCTION(xrResultToString, result_to_string)},
            {VERGENCE_FUNCTION(xrStructureTypeToString, type_to_string)},
            {VERGENCE_FUNCTION(xrStringToPath, string_to_path)},
            {VERGENCE_FUNCTION(xrPathToString, path_to_string)},
            {VERGENCE_FUNCTION(xrEnumerateViveTrackerPathsHTCX, enumerate_trackers),
             XR_HTCX_VIVE_TRACKER_INTERACTION_EXTENSION_NAME}};
}

}  // namespace vergence::openxr_runtime

// Making, beginning and ending sessions.
#include "simulator/openxr_runtime/functions.hpp"

namespace vergence::openxr_runtime {
namespace {

XrResult create_session(Host& host, XrInstance handle, const XrSessionCreateInfo* info,
                        XrSession* session) {
    Instance& instance = host.system(handle, checked(info).systemId);
    require(!instance.session, XR_ERROR_LIMIT_REACHED, "destroy the earlier session first");
    const auto* binding = find_in_chain<XrGraphicsBindingVulkanKHR>(info->next);
    require(binding != nullptr && binding->device != VK_NULL_HANDLE,
            XR_ERROR_GRAPHICS_DEVICE_INVALID, "the simulator needs a Vulkan graphics binding");
    require(instance.knows_graphics_requirements, XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING,
            "ask for the graphics requirements before creating a session");
    require(instance.gpu != VK_NULL_HANDLE, XR_ERROR_VALIDATION_FAILURE,
            "ask for the graphics device before creating a session");
    require(binding->physicalDevice == instance.gpu, XR_ERROR_GRAPHICS_DEVICE_INVALID,
            "use the physical device that the runtime names");

    checked(session) = reinterpret_cast<XrSession>(host.new_id());
    instance.session = Session{.handle = *session,
                               .device = std::make_unique<gpu::Device>(gpu::DeviceHandles{
                                   binding->instance, binding->physicalDevice, binding->device,
                                   binding->queueFamilyIndex, binding->queueIndex})};
    ++host.report.sessions;
    host.update_session();
    return XR_SUCCESS;
}

bool is_about_a_session(const XrEventDataBuffer& event) {
    return event.type != XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING &&
           event.type != XR_TYPE_EVENT_DATA_VIVE_TRACKER_CONNECTED_HTCX;
}

XrResult destroy_session(Host& host, XrSession handle) {
    require(host.session_even_if_lost().handle == handle, XR_ERROR_HANDLE_INVALID,
            "that is not the session");
    host.current->session.reset();
    std::erase_if(host.current->events, is_about_a_session);
    host.save();
    return XR_SUCCESS;
}

XrResult begin_session(Host& host, XrSession handle, const XrSessionBeginInfo* info) {
    Session& session = host.session(handle);
    require(!session.is_running, XR_ERROR_SESSION_RUNNING, "the session has already begun");
    require(session.state == XR_SESSION_STATE_READY, XR_ERROR_SESSION_NOT_READY,
            "begin a session only in the state READY");
    host.view_count(checked(info).primaryViewConfigurationType);
    session.view_configuration = info->primaryViewConfigurationType;
    session.is_running = true;
    host.update_session();
    return XR_SUCCESS;
}

XrResult end_session(Host& host, XrSession handle) {
    Session& session = host.session(handle);
    session.require_running();
    require(session.state == XR_SESSION_STATE_STOPPING, XR_ERROR_SESSION_NOT_STOPPING,
            "end a session only in the state STOPPING; xrRequestExitSession leads there");
    session.is_running = session.is_waited = session.is_begun = false;
    session.synced.clear();
    host.update_session();
    return XR_SUCCESS;
}

XrResult request_exit(Host& host, XrSession handle) {
    Session& session = host.session(handle);
    session.require_running();
    session.wants_exit = true;
    host.update_session();
    return XR_SUCCESS;
}

}  // namespace

Functions session_functions() {
    return {{VERGENCE_FUNCTION(xrCreateSession, create_session)},
            {VERGENCE_FUNCTION(xrDestroySession, destroy_session)},
            {VERGENCE_FUNCTION(xrBeginSession, begin_session)},
            {VERGENCE_FUNCTION(xrEndSession, end_session)},
            {VERGENCE_FUNCTION(xrRequestExitSession, request_exit)}};
}

}  // namespace vergence::openxr_runtime

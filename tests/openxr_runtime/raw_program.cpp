#include "raw_program.hpp"

namespace vergence::test {
namespace {

template <class Function>
Function look_up(XrInstance instance, const char* name) {
    PFN_xrVoidFunction found = nullptr;
    EXPECT_EQ(xrGetInstanceProcAddr(instance, name, &found), XR_SUCCESS);
    return reinterpret_cast<Function>(found);
}

}  // namespace

RawProgram::RawProgram(const std::string& steps, RuntimeSettings chosen)
    : SimulatedRun(steps, std::move(chosen)) {
    const char* extensions[] = {XR_KHR_VULKAN_ENABLE_EXTENSION_NAME,
                                XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME};
    const XrInstanceCreateInfo info{
        .type = XR_TYPE_INSTANCE_CREATE_INFO,
        .applicationInfo = {.applicationName = "raw", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
        .enabledExtensionCount = 2,
        .enabledExtensionNames = extensions};
    EXPECT_EQ(xrCreateInstance(&info, &instance), XR_SUCCESS);
    const XrSystemGetInfo wanted{XR_TYPE_SYSTEM_GET_INFO, nullptr,
                                 XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    EXPECT_EQ(xrGetSystem(instance, &wanted, &system), XR_SUCCESS);
}

RawProgram::~RawProgram() {
    device_.wait_idle();
    if (instance != XR_NULL_HANDLE) xrDestroyInstance(instance);
}

XrResult RawProgram::create_session() {
    const gpu::DeviceHandles& vulkan = device_.handles();
    const XrGraphicsBindingVulkanKHR binding{XR_TYPE_GRAPHICS_BINDING_VULKAN_KHR,
                                             nullptr,
                                             vulkan.instance,
                                             vulkan.physical_device,
                                             vulkan.device,
                                             vulkan.queue_family};
    const XrSessionCreateInfo info{XR_TYPE_SESSION_CREATE_INFO, &binding, 0, system};
    return xrCreateSession(instance, &info, &session);
}

XrResult RawProgram::begin_session() const {
    const XrSessionBeginInfo info{XR_TYPE_SESSION_BEGIN_INFO, nullptr,
                                  XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    return xrBeginSession(session, &info);
}

void RawProgram::start() {
    XrGraphicsRequirementsVulkanKHR needs{XR_TYPE_GRAPHICS_REQUIREMENTS_VULKAN_KHR};
    look_up<PFN_xrGetVulkanGraphicsRequirementsKHR>(instance, "xrGetVulkanGraphicsRequirementsKHR")(
        instance, system, &needs);
    VkPhysicalDevice gpu = VK_NULL_HANDLE;
    look_up<PFN_xrGetVulkanGraphicsDeviceKHR>(instance, "xrGetVulkanGraphicsDeviceKHR")(
        instance, system, device_.handles().instance, &gpu);
    ASSERT_EQ(create_session(), XR_SUCCESS);
    poll();
    ASSERT_EQ(begin_session(), XR_SUCCESS);
    poll();
    const XrReferenceSpaceCreateInfo space{XR_TYPE_REFERENCE_SPACE_CREATE_INFO,
                                           nullptr,
                                           XR_REFERENCE_SPACE_TYPE_STAGE,
                                           {{0, 0, 0, 1}}};
    ASSERT_EQ(xrCreateReferenceSpace(session, &space, &stage), XR_SUCCESS);
    swapchain = make_swapchain(VK_FORMAT_R8G8B8A8_SRGB);
}

std::vector<XrSessionState> RawProgram::poll() const {
    std::vector<XrSessionState> states;
    for (;;) {
        XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER};
        if (xrPollEvent(instance, &event) != XR_SUCCESS) return states;
        if (event.type != XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) continue;
        states.push_back(reinterpret_cast<XrEventDataSessionStateChanged&>(event).state);
    }
}

XrFrameState RawProgram::begin_frame() {
    XrFrameState state{XR_TYPE_FRAME_STATE};
    EXPECT_EQ(xrWaitFrame(session, nullptr, &state), XR_SUCCESS);
    EXPECT_TRUE(XR_SUCCEEDED(xrBeginFrame(session, nullptr)));
    time = state.predictedDisplayTime;
    return state;
}

XrResult RawProgram::end_frame(const void* layer) const {
    const auto* header = static_cast<const XrCompositionLayerBaseHeader*>(layer);
    const XrFrameEndInfo info{
        XR_TYPE_FRAME_END_INFO,     nullptr, time, XR_ENVIRONMENT_BLEND_MODE_OPAQUE,
        layer != nullptr ? 1U : 0U, &header};
    return xrEndFrame(session, &info);
}

void RawProgram::draw(XrSwapchain target) const {
    std::uint32_t index = 0;
    const XrSwapchainImageWaitInfo wait{XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO};
    EXPECT_EQ(xrAcquireSwapchainImage(target, nullptr, &index), XR_SUCCESS);
    EXPECT_EQ(xrWaitSwapchainImage(target, &wait), XR_SUCCESS);
    EXPECT_EQ(xrReleaseSwapchainImage(target, nullptr), XR_SUCCESS);
}

XrSwapchain RawProgram::make_swapchain(VkFormat format) const {
    const XrSwapchainCreateInfo info{
        XR_TYPE_SWAPCHAIN_CREATE_INFO, nullptr, 0, 0, format, 1, 8, 8, 1, 1, 1};
    XrSwapchain made = XR_NULL_HANDLE;
    EXPECT_EQ(xrCreateSwapchain(session, &info, &made), XR_SUCCESS);
    return made;
}

XrPath RawProgram::path(const char* text) const {
    XrPath made = XR_NULL_PATH;
    EXPECT_EQ(xrStringToPath(instance, text, &made), XR_SUCCESS);
    return made;
}

}  // namespace vergence::test

// OpenXR's header, and what Vergence uses of the specification that version 1.0.20 of it lacks.
#pragma once

#include <openxr/openxr.h>

// The names are the specification's.
// NOLINTBEGIN(readability-identifier-naming)

#ifndef XR_EXT_local_floor
#define XR_EXT_LOCAL_FLOOR_EXTENSION_NAME "XR_EXT_local_floor"
inline constexpr auto XR_REFERENCE_SPACE_TYPE_LOCAL_FLOOR_EXT = XrReferenceSpaceType(1000426000);
#endif

#ifndef XR_EXT_uuid
#define XR_EXT_UUID_EXTENSION_NAME "XR_EXT_uuid"
struct XrUuidEXT {
    uint8_t data[16];
};
#endif

#ifndef XR_EXT_render_model
#define XR_EXT_RENDER_MODEL_EXTENSION_NAME "XR_EXT_render_model"
XR_DEFINE_ATOM(XrRenderModelIdEXT)
XR_DEFINE_HANDLE(XrRenderModelEXT)
XR_DEFINE_HANDLE(XrRenderModelAssetEXT)

inline constexpr auto XR_ERROR_RENDER_MODEL_ID_INVALID_EXT = XrResult(-1000300000);
inline constexpr auto XR_ERROR_RENDER_MODEL_ASSET_UNAVAILABLE_EXT = XrResult(-1000300001);
inline constexpr auto XR_TYPE_RENDER_MODEL_CREATE_INFO_EXT = XrStructureType(1000300000);
inline constexpr auto XR_TYPE_RENDER_MODEL_PROPERTIES_GET_INFO_EXT = XrStructureType(1000300001);
inline constexpr auto XR_TYPE_RENDER_MODEL_PROPERTIES_EXT = XrStructureType(1000300002);
inline constexpr auto XR_TYPE_RENDER_MODEL_SPACE_CREATE_INFO_EXT = XrStructureType(1000300003);
inline constexpr auto XR_TYPE_RENDER_MODEL_STATE_GET_INFO_EXT = XrStructureType(1000300004);
inline constexpr auto XR_TYPE_RENDER_MODEL_STATE_EXT = XrStructureType(1000300005);
inline constexpr auto XR_TYPE_RENDER_MODEL_ASSET_CREATE_INFO_EXT = XrStructureType(1000300006);
inline constexpr auto XR_TYPE_RENDER_MODEL_ASSET_DATA_GET_INFO_EXT = XrStructureType(1000300007);
inline constexpr auto XR_TYPE_RENDER_MODEL_ASSET_DATA_EXT = XrStructureType(1000300008);
inline constexpr auto XR_TYPE_RENDER_MODEL_ASSET_PROPERTIES_GET_INFO_EXT =
    XrStructureType(1000300009);
inline constexpr auto XR_TYPE_RENDER_MODEL_ASSET_PROPERTIES_EXT = XrStructureType(1000300010);

// An input structure that exists only to be extended.
struct XrEmptyInfo {
    XrStructureType type;
    const void* next;
};
using XrRenderModelPropertiesGetInfoEXT = XrEmptyInfo;
using XrRenderModelAssetDataGetInfoEXT = XrEmptyInfo;
using XrRenderModelAssetPropertiesGetInfoEXT = XrEmptyInfo;

struct XrRenderModelCreateInfoEXT {
    XrStructureType type;
    const void* next;
    XrRenderModelIdEXT renderModelId;
    uint32_t gltfExtensionCount;
    const char* const* gltfExtensions;
};
struct XrRenderModelPropertiesEXT {
    XrStructureType type;
    void* next;
    XrUuidEXT cacheId;
    uint32_t animatableNodeCount;
};
struct XrRenderModelSpaceCreateInfoEXT {
    XrStructureType type;
    const void* next;
    XrRenderModelEXT renderModel;
};
struct XrRenderModelStateGetInfoEXT {
    XrStructureType type;
    const void* next;
    XrTime displayTime;
};
struct XrRenderModelNodeStateEXT {
    XrPosef nodePose;
    XrBool32 isVisible;
};
struct XrRenderModelStateEXT {
    XrStructureType type;
    void* next;
    uint32_t nodeStateCount;
    XrRenderModelNodeStateEXT* nodeStates;
};
struct XrRenderModelAssetCreateInfoEXT {
    XrStructureType type;
    const void* next;
    XrUuidEXT cacheId;
};
struct XrRenderModelAssetDataEXT {
    XrStructureType type;
    void* next;
    uint32_t bufferCapacityInput;
    uint32_t bufferCountOutput;
    uint8_t* buffer;
};
struct XrRenderModelAssetNodePropertiesEXT {
    char uniqueName[64];
};
struct XrRenderModelAssetPropertiesEXT {
    XrStructureType type;
    void* next;
    uint32_t nodePropertyCount;
    XrRenderModelAssetNodePropertiesEXT* nodeProperties;
};

using PFN_xrCreateRenderModelEXT = XrResult(XRAPI_PTR*)(XrSession,
                                                        const XrRenderModelCreateInfoEXT*,
                                                        XrRenderModelEXT*);
using PFN_xrDestroyRenderModelEXT = XrResult(XRAPI_PTR*)(XrRenderModelEXT);
using PFN_xrGetRenderModelPropertiesEXT = XrResult(XRAPI_PTR*)(
    XrRenderModelEXT, const XrRenderModelPropertiesGetInfoEXT*, XrRenderModelPropertiesEXT*);
using PFN_xrCreateRenderModelSpaceEXT = XrResult(XRAPI_PTR*)(XrSession,
                                                             const XrRenderModelSpaceCreateInfoEXT*,
                                                             XrSpace*);
using PFN_xrCreateRenderModelAssetEXT = XrResult(XRAPI_PTR*)(XrSession,
                                                             const XrRenderModelAssetCreateInfoEXT*,
                                                             XrRenderModelAssetEXT*);
using PFN_xrDestroyRenderModelAssetEXT = XrResult(XRAPI_PTR*)(XrRenderModelAssetEXT);
using PFN_xrGetRenderModelAssetDataEXT = XrResult(XRAPI_PTR*)(
    XrRenderModelAssetEXT, const XrRenderModelAssetDataGetInfoEXT*, XrRenderModelAssetDataEXT*);
using PFN_xrGetRenderModelAssetPropertiesEXT =
    XrResult(XRAPI_PTR*)(XrRenderModelAssetEXT, const XrRenderModelAssetPropertiesGetInfoEXT*,
                         XrRenderModelAssetPropertiesEXT*);
using PFN_xrGetRenderModelStateEXT = XrResult(XRAPI_PTR*)(XrRenderModelEXT,
                                                          const XrRenderModelStateGetInfoEXT*,
                                                          XrRenderModelStateEXT*);
#endif

#ifndef XR_EXT_interaction_render_model
#define XR_EXT_INTERACTION_RENDER_MODEL_EXTENSION_NAME "XR_EXT_interaction_render_model"
inline constexpr auto XR_TYPE_INTERACTION_RENDER_MODEL_IDS_ENUMERATE_INFO_EXT =
    XrStructureType(1000301000);
inline constexpr auto XR_TYPE_INTERACTION_RENDER_MODEL_SUBACTION_PATH_INFO_EXT =
    XrStructureType(1000301001);
inline constexpr auto XR_TYPE_EVENT_DATA_INTERACTION_RENDER_MODELS_CHANGED_EXT =
    XrStructureType(1000301002);
inline constexpr auto XR_TYPE_INTERACTION_RENDER_MODEL_TOP_LEVEL_USER_PATH_GET_INFO_EXT =
    XrStructureType(1000301003);

struct XrInteractionRenderModelIdsEnumerateInfoEXT {
    XrStructureType type;
    const void* next;
};
struct XrInteractionRenderModelTopLevelUserPathGetInfoEXT {
    XrStructureType type;
    const void* next;
    uint32_t topLevelUserPathCount;
    const XrPath* topLevelUserPaths;
};

using PFN_xrEnumerateInteractionRenderModelIdsEXT =
    XrResult(XRAPI_PTR*)(XrSession, const XrInteractionRenderModelIdsEnumerateInfoEXT*, uint32_t,
                         uint32_t*, XrRenderModelIdEXT*);
using XrInteractionRenderModelSubactionPathInfoEXT = XrEmptyInfo;
using PFN_xrEnumerateRenderModelSubactionPathsEXT =
    XrResult(XRAPI_PTR*)(XrRenderModelEXT, const XrInteractionRenderModelSubactionPathInfoEXT*,
                         uint32_t, uint32_t*, XrPath*);
using PFN_xrGetRenderModelPoseTopLevelUserPathEXT = XrResult(XRAPI_PTR*)(
    XrRenderModelEXT, const XrInteractionRenderModelTopLevelUserPathGetInfoEXT*, XrPath*);
#endif

// NOLINTEND(readability-identifier-naming)

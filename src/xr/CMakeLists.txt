find_package(nlohmann_json REQUIRED)

# OpenVR's loader is opened at run time, so only its header is needed to build.
set(fetched ${vergence_SOURCE_DIR}/build/openvr/usr)
file(GLOB _ CONFIGURE_DEPENDS ${fetched})  # So that a later fetch is noticed.
find_path(VERGENCE_OPENVR_INCLUDE openvr_capi.h PATHS ${fetched}/include PATH_SUFFIXES openvr)
if(VERGENCE_OPENVR_INCLUDE)
    # Programs in the build tree find a fetched loader. Installing removes the path again.
    set(CMAKE_BUILD_RPATH ${CMAKE_BUILD_RPATH} ${fetched}/lib/${CMAKE_LIBRARY_ARCHITECTURE} PARENT_SCOPE)
elseif(VERGENCE_REQUIRE_OPENVR)
    message(FATAL_ERROR "openvr_capi.h was not found; scripts/fetch-openvr gets it")
else()
    message(STATUS "openvr_capi.h was not found, so the OpenVR backend is left out; "
        "scripts/fetch-openvr gets it")
    set(left_out "/src/xr/openvr/")
endif()

vergence_module(xr USES core gpu EXCLUDE "${left_out}"
    LIBRARIES OpenXR::openxr_loader Threads::Threads HEADERS nlohmann_json::nlohmann_json)
if(VERGENCE_OPENVR_INCLUDE)
    target_include_directories(vergence_xr SYSTEM PRIVATE ${VERGENCE_OPENVR_INCLUDE})
    set_source_files_properties(openvr_entry.cpp PROPERTIES COMPILE_DEFINITIONS VERGENCE_HAS_OPENVR)
endif()

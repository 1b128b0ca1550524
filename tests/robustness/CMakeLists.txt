# It stands in for Vulkan's functions and reads /proc.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
endif()

vergence_test(robustness vergence::testing vergence::gltf)
add_dependencies(robustness_tests vergence vergence_openxr)
if(VERGENCE_OPENVR_INCLUDE)
    add_dependencies(robustness_tests vrclient)
    target_compile_definitions(robustness_tests PRIVATE VERGENCE_HAS_OPENVR)
endif()

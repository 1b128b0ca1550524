if(NOT VERGENCE_OPENVR_INCLUDE)
    return()
endif()
add_subdirectory(runtime)

set(VERGENCE_TEST_PROPERTIES ENVIRONMENT ${validation}
    FAIL_REGULAR_EXPRESSION "Vulkan validation:|OpenVR rule broken:")
vergence_test(openvr vergence::simulator vergence::gltf)
target_include_directories(openvr_tests SYSTEM PRIVATE ${VERGENCE_OPENVR_INCLUDE})
add_dependencies(openvr_tests vrclient)

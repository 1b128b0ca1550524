find_package(Vulkan 1.3 REQUIRED GLOBAL)
vergence_module(gpu USES image)
target_link_libraries(vergence_gpu PUBLIC Vulkan::Vulkan)

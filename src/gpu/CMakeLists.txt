vergence_module(gpu USES image)
target_link_libraries(vergence_gpu PUBLIC Vulkan::Vulkan)

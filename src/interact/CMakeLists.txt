find_package(Bullet REQUIRED)
add_library(vergence_bullet INTERFACE IMPORTED GLOBAL)
target_include_directories(vergence_bullet INTERFACE ${BULLET_INCLUDE_DIRS})
target_link_libraries(vergence_bullet INTERFACE
    ${BULLET_DYNAMICS_LIBRARY} ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})

vergence_module(interact USES rig gltf LIBRARIES vergence_bullet)

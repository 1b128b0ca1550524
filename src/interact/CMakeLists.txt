vergence_module(interact USES rig gltf LIBRARIES PkgConfig::vergence_physics)

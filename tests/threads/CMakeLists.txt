vergence_test(threads vergence::gltf vergence::render)

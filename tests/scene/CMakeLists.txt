vergence_test(scene vergence::scene)

vergence_test(core vergence::core)

vergence_test(rig vergence::testing)

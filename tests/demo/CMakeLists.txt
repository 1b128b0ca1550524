vergence_test(demo vergence::testing vergence_demo)

vergence_test(testing vergence::testing)

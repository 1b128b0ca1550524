vergence_test(app vergence::testing)

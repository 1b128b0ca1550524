vergence_test(bulk vergence::bulk)
vergence_use_highway(bulk_tests)

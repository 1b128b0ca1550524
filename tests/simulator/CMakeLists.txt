vergence_test(simulator vergence::simulator)

vergence_test(stereo vergence::stereo)

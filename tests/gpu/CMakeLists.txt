vergence_test(gpu vergence::gpu)

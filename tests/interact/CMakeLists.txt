vergence_test(interact vergence::testing vergence::interact)

vergence_test(app vergence::app)

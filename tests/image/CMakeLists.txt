vergence_test(image vergence::image)

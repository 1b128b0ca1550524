vergence_test(cli vergence::image)
add_dependencies(cli_tests vergence demo hello panel sound walking ball_test)

vergence_test(cli vergence::image)
add_dependencies(cli_tests vergence hello walking ball_test)

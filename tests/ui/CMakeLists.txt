vergence_test(ui vergence::ui vergence::testing)
add_dependencies(ui_tests vergence_openxr)

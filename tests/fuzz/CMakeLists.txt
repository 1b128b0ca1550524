# Always compiled, so that it keeps up with the readers, but linked only by the fuzz preset.
add_library(fuzz_targets OBJECT targets.cpp)
vergence_own_code(fuzz_targets)
target_include_directories(fuzz_targets PRIVATE ${vergence_SOURCE_DIR}/cli)
target_link_libraries(fuzz_targets PUBLIC test_support vergence::gltf vergence::simulator)

if(VERGENCE_FUZZ)
    add_executable(fuzzer ${vergence_SOURCE_DIR}/cli/pasted_numbers.cpp)
    vergence_own_code(fuzzer)
    target_compile_options(fuzzer PRIVATE -O1)
    target_link_libraries(fuzzer PRIVATE fuzz_targets)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

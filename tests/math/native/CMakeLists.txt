# With AVX, 4x4 products and inverses take other instructions.
vergence_test(math_native vergence::math)
target_sources(math_native_tests PRIVATE ../matrix4_test.cpp)
target_compile_options(math_native_tests PRIVATE -O2 -march=native)

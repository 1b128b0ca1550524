# Highway, for the modules whose kernels are compiled once for each instruction set.
include_guard()

# A kernel's file includes itself by its path under src/: see src/bulk/cull.cpp.
function(vergence_use_highway target)
    target_link_libraries(${target} PRIVATE hwy::hwy)
    # Kernels keep vectors in arrays and structs, which vectors of unknown size do not allow. SSSE3
    # would serve no computer that can drive a headset. Highway 1.0 fails to compile where
    # -march=native implies AVX3_DL, whose instructions no kernel needs.
    target_compile_definitions(${target} PRIVATE
        "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
    if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
        # NEON is always there, so this turns dispatch off. It would ask GCC for the crypto
        # extension by a pragma, which implicit constructors do not inherit.
        target_compile_definitions(${target} PRIVATE TOOLCHAIN_MISS_SYS_AUXV_H)
    endif()
endfunction()

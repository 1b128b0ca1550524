find_package(nlohmann_json REQUIRED GLOBAL)
vergence_module(core USES math LIBRARIES TBB::tbb ${CMAKE_DL_LIBS} Threads::Threads
    HEADERS nlohmann_json::nlohmann_json)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,]*thread")
    target_compile_definitions(vergence_core PRIVATE VERGENCE_THREAD_SANITIZER)
endif()

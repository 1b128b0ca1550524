find_package(nlohmann_json REQUIRED GLOBAL)
vergence_module(core USES math LIBRARIES TBB::tbb ${CMAKE_DL_LIBS} Threads::Threads
    HEADERS nlohmann_json::nlohmann_json)

find_package(fmt REQUIRED GLOBAL)
find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)
vergence_module(core USES math LIBRARIES TBB::tbb ${CMAKE_DL_LIBS} nlohmann_json::nlohmann_json)

find_package(fmt REQUIRED GLOBAL)
find_package(TBB REQUIRED)
vergence_module(core USES math LIBRARIES TBB::tbb)

cmake_minimum_required(VERSION 3.25)
project(hello CXX)
set(VERGENCE_URL "" CACHE STRING "Vergence's git repository")
set(VERGENCE_TAG main CACHE STRING "A tag, branch or commit in it")

include(FetchContent)
FetchContent_Declare(vergence GIT_REPOSITORY ${VERGENCE_URL} GIT_TAG ${VERGENCE_TAG})
FetchContent_MakeAvailable(vergence)

add_executable(hello ../hello/main.cpp)
target_link_libraries(hello PRIVATE vergence::vergence)

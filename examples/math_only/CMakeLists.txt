cmake_minimum_required(VERSION 3.25)
project(math_only CXX)

find_package(vergence REQUIRED COMPONENTS math)
add_executable(math_only main.cpp)
target_link_libraries(math_only PRIVATE vergence::math)

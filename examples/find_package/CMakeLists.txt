cmake_minimum_required(VERSION 3.25)
project(hello CXX)

find_package(vergence 0.1 REQUIRED)
add_executable(hello ../hello/main.cpp)
target_link_libraries(hello PRIVATE vergence::vergence)

add_executable(material ../material/main.cpp)
target_link_libraries(material PRIVATE vergence::app)
vergence_add_material(material rings SURFACE ../material/rings.glsl)

cmake_minimum_required(VERSION 3.25)
project(minimal LANGUAGES CXX)

# Graft comes from an enclosing project, else from an installed package, else from this checkout.
if(NOT TARGET graft::graft)
    find_package(graft QUIET)
endif()
if(NOT TARGET graft::graft)
    add_subdirectory(../../.. graft)
endif()

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE graft::graft)

# The programs that the manual quotes. Each exits with 0 only if it did what the text says.
cmake_minimum_required(VERSION 3.25)
project(guide LANGUAGES CXX)

if(NOT TARGET graft::graft)
    find_package(graft 2.0 REQUIRED)
endif()
find_package(TBB QUIET)

function(add_example name)
    add_executable(example-${name} ${name}.cpp)
    target_link_libraries(example-${name} PRIVATE graft::graft ${ARGN})
endfunction()

foreach(name allocator callbacks chrome_trace compiling ecs extending node_types overlay pak saves squad)
    add_example(${name})
endforeach()
if(TARGET graft::debug)
    add_example(debugger graft::debug)
endif()
if(TBB_FOUND)
    add_example(crowd TBB::tbb)
endif()

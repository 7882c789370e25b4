cmake_minimum_required(VERSION 3.25)

file(STRINGS include/graft/version.hpp graft_version REGEX "^#define GRAFT_VERSION_")
list(TRANSFORM graft_version REPLACE "[^0-9]" "")
list(JOIN graft_version . graft_version)
project(graft VERSION ${graft_version} LANGUAGES CXX
        DESCRIPTION "Behavior trees and state machines for games, with hot reload")

set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

option(GRAFT_SHIPPING "Leave out the file poller, the warnings about trees, and observers" OFF)
option(GRAFT_THREADS "The platform has threads" ON)
option(GRAFT_DISK "The platform has a file system" ON)

include(CMakeDependentOption)
set(graft_is_whole "GRAFT_THREADS;GRAFT_DISK;NOT GRAFT_SHIPPING")
cmake_dependent_option(GRAFT_BUILD_TOOLS "Build the graft program, the demo and the arena" ${PROJECT_IS_TOP_LEVEL}
                       "${graft_is_whole}" OFF)
option(GRAFT_BUILD_IMPORTER "With the tools, build `graft import`, which needs pugixml" ON)
cmake_dependent_option(GRAFT_BUILD_DEBUGGER "Build graft::debug, which needs Boost.Beast" ${PROJECT_IS_TOP_LEVEL}
                       "${graft_is_whole}" OFF)
option(GRAFT_BUILD_C_API "Build graft::c, the shared library for C and other languages, which needs exceptions" ${PROJECT_IS_TOP_LEVEL})
option(GRAFT_BUILD_TESTS "With the tools, build the tests, the examples and the benchmark" OFF)
option(GRAFT_BUILD_FUZZER "With the tests, build graft_fuzz, which needs Clang and a sanitizer" OFF)
option(GRAFT_INSTALL "Add Graft to what `cmake --install` installs" ${PROJECT_IS_TOP_LEVEL})
option(GRAFT_UNITY_BUILD "Compile many sources at a time, which is several times quicker" ON)
option(GRAFT_ONE_UNIT "With a unity build, compile the core as one unit: least work, but for one core" OFF)
option(GRAFT_WARNINGS_AS_ERRORS "Turn on, and fail on, compiler warnings in Graft's own code" OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
    endif()
endif()

# As the installed package has it.
set(graft_SCHEMA_DIR ${PROJECT_SOURCE_DIR}/schemas CACHE INTERNAL "")

include(cmake/target_options.cmake)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)

add_subdirectory(src)
if(GRAFT_BUILD_C_API)
    add_subdirectory(bindings/c)
    if(EMSCRIPTEN AND PROJECT_IS_TOP_LEVEL)
        enable_language(C)
        add_subdirectory(bindings/js)
    endif()
endif()
if(GRAFT_BUILD_TOOLS)
    add_subdirectory(tools)
endif()
if(GRAFT_INSTALL)
    include(cmake/install.cmake)
    if(PROJECT_IS_TOP_LEVEL)
        include(cmake/packages.cmake)
    endif()
endif()
if(GRAFT_BUILD_TOOLS AND GRAFT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

cmake_minimum_required(VERSION 3.25)
project(minimal LANGUAGES CXX)

# Three ways to get Graft. A game needs only one of them.
set(GRAFT_URL "" CACHE STRING "A git repository to fetch Graft from")
set(GRAFT_TAG main CACHE STRING "The tag or branch to fetch")
set(GRAFT_FOLDER "" CACHE PATH "A checkout of Graft to build with the game")
if(NOT GRAFT_FOLDER AND EXISTS ${PROJECT_SOURCE_DIR}/../../../cmake/graft-config.cmake.in)
    set(GRAFT_FOLDER ../../..) # The checkout that this example is in.
endif()

if(TARGET graft::graft)
    # Graft's own build is making this example.
elseif(GRAFT_URL)
    include(FetchContent)
    FetchContent_Declare(graft GIT_REPOSITORY ${GRAFT_URL} GIT_TAG ${GRAFT_TAG})
    FetchContent_MakeAvailable(graft)
elseif(GRAFT_FOLDER)
    add_subdirectory(${GRAFT_FOLDER} graft)
else()
    find_package(graft 2.0 REQUIRED)
endif()

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE graft::graft)

# So that it also runs from the build folder.
configure_file(guard.tree.json . COPYONLY)

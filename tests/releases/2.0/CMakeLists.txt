# A game written against release 2.0, with the files that it stored. Frozen: later releases must pass it unedited.
cmake_minimum_required(VERSION 3.25)
project(release_2_0 LANGUAGES CXX)
enable_testing()

if(NOT TARGET graft::graft)
    find_package(graft 2.0 REQUIRED)
endif()

function(frozen_test name)
    add_test(NAME release_2_0_${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()

add_executable(game_2_0 game.cpp)
target_link_libraries(game_2_0 PRIVATE graft::graft)
frozen_test(game game_2_0)
frozen_test(trees graft::cli check designer game)
frozen_test(scenarios graft::cli test designer)

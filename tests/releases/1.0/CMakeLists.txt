# A game written against release 1.0, with the files that it stored. Frozen: later releases must pass it unedited.
cmake_minimum_required(VERSION 3.25)
project(release_1_0 LANGUAGES CXX)
enable_testing()

if(NOT TARGET graft::graft)
    find_package(graft 1.0 REQUIRED COMPONENTS debug)
endif()
if(NOT EXISTS ${graft_SCHEMA_DIR}/tree.schema.json)
    message(FATAL_ERROR "graft_SCHEMA_DIR does not lead to the schemas")
endif()

add_executable(game_1_0 calls.cpp inspection.cpp main.cpp nodes.cpp saves.cpp)
set_target_properties(game_1_0 PROPERTIES UNITY_BUILD ON)
target_link_libraries(game_1_0 PRIVATE graft::graft)
if(TARGET graft::debug)
    target_link_libraries(game_1_0 PRIVATE graft::debug)
    target_compile_definitions(game_1_0 PRIVATE WITH_DEBUGGER)
endif()

function(frozen_test name)
    add_test(NAME release_1_0_${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endfunction()
frozen_test(game game_1_0 ${PROJECT_BINARY_DIR})
frozen_test(trees graft::cli check designer game)
frozen_test(scenarios graft::cli test designer game)
frozen_test(scenario_save graft::cli run designer/truck-goes-on.json --load designer/truck.save)
set_tests_properties(release_1_0_scenario_save PROPERTIES PASS_REGULAR_EXPRESSION
                     "^DriveTo=success => running\n\\+Brake=success => running\n$")

# Each folder of C++ tests mirrors a folder of src/, and is one CTest test.
file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp)
add_executable(graft_tests ${test_sources})
graft_target_options(graft_tests)
target_include_directories(graft_tests PRIVATE .)
target_link_libraries(graft_tests PRIVATE graft_scenario doctest::doctest rapidcheck spdlog::spdlog Threads::Threads)
target_compile_definitions(graft_tests PRIVATE GRAFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
if(NOT MSVC)
    # The tests take far longer to optimise than to run.
    target_compile_options(graft_tests PRIVATE -O0)
endif()

set(test_folders ${test_sources})
list(FILTER test_folders INCLUDE REGEX "_test\\.cpp$")
list(TRANSFORM test_folders REPLACE "^.*/([^/]+)/[^/]+$" "\\1")
list(REMOVE_DUPLICATES test_folders)
foreach(folder IN LISTS test_folders)
    add_test(NAME ${folder} COMMAND graft_tests --source-file=*/tests/${folder}/*)
    set_tests_properties(${folder} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 \\|")
endforeach()

add_test(NAME conformance COMMAND graft_cli test ${CMAKE_CURRENT_SOURCE_DIR}/conformance)
add_test(NAME example_trees_check COMMAND graft_cli check ${PROJECT_SOURCE_DIR}/trees)
add_test(NAME example_trees_test COMMAND graft_cli test ${PROJECT_SOURCE_DIR}/trees)
add_test(NAME demo COMMAND graft-demo)
add_test(NAME minimal COMMAND minimal WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools/examples/minimal)
set_tests_properties(minimal PROPERTIES PASS_REGULAR_EXPRESSION "patrol halted\nchasing.*caught the player")
if(TARGET graft-bench AND CMAKE_BUILD_TYPE STREQUAL Release)
    # It fails on a wrong checksum or an allocation in a tick; its times are not judged.
    add_test(NAME workloads COMMAND graft-bench --json)
    set_tests_properties(workloads PROPERTIES FAIL_REGULAR_EXPRESSION "\"allocations\": [1-9]")
endif()

# Each script gets the graft program, and starts in the project's root.
file(GLOB test_scripts CONFIGURE_DEPENDS */*_test.sh)
foreach(script IN LISTS test_scripts)
    cmake_path(GET script STEM name)
    add_test(NAME ${name} COMMAND bash ${script} $<TARGET_FILE:graft_cli> WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

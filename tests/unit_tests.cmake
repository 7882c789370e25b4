# The doctest program.

# clang-tidy looks for its settings beside the united sources.
configure_file(.clang-tidy .clang-tidy COPYONLY)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
list(FILTER support_sources EXCLUDE REGEX "/(crowd|random_trees)\\.cpp$")
file(GLOB test_sources CONFIGURE_DEPENDS */*_test.cpp)
if(NOT GRAFT_BUILD_DEBUGGER OR NOT UNIX)
    list(FILTER test_sources EXCLUDE REGEX "/((arena|debug|http)/[^/]+|debugger_test.cpp)$")
endif()
if(NOT GRAFT_BUILD_C_API)
    list(FILTER test_sources EXCLUDE REGEX "/c_[a-z]+_test.cpp$")
elseif(NOT GRAFT_BUILD_DEBUGGER)
    list(FILTER test_sources EXCLUDE REGEX "/c_misuse_test.cpp$")
endif()

add_executable(graft_tests ${support_sources} ${test_sources})
graft_target_options(graft_tests)
# File by file, they would take longer than all the rest.
set_target_properties(graft_tests PROPERTIES UNITY_BUILD ON)
target_include_directories(graft_tests PRIVATE .)
target_link_libraries(graft_tests PRIVATE graft_crowd graft_scenario doctest::doctest spdlog::spdlog Threads::Threads
                                          $<TARGET_NAME_IF_EXISTS:graft_c> $<TARGET_NAME_IF_EXISTS:graft_debug> $<TARGET_NAME_IF_EXISTS:graft_arena_game>)
target_compile_definitions(graft_tests PRIVATE GRAFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}" DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
if(NOT MSVC)
    # The tests take far longer to optimise than to run.
    target_compile_options(graft_tests PRIVATE -O0)
endif()

# The soak test alone, optimised as the build is, for `tools/dev soak`.
if(GRAFT_BUILD_FUZZER)
    add_executable(graft_soak EXCLUDE_FROM_ALL support/main.cpp properties/soak_test.cpp)
    set_target_properties(graft_soak PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    target_include_directories(graft_soak PRIVATE .)
    target_link_libraries(graft_soak PRIVATE graft_crowd doctest::doctest)
    target_compile_definitions(graft_soak PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
endif()

# Each folder is one CTest test.
set(test_folders ${test_sources})
list(TRANSFORM test_folders REPLACE "^.*/([^/]+)/[^/]+$" "\\1")
list(REMOVE_DUPLICATES test_folders)
foreach(folder IN LISTS test_folders)
    add_test(NAME ${folder} COMMAND graft_tests --source-file=*/tests/${folder}/*)
    set_tests_properties(${folder} PROPERTIES LABELS unit FAIL_REGULAR_EXPRESSION "test cases: +0 \\|")
endforeach()

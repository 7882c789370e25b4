# The tests in Bash and Node.js. Each starts in the project's root.

# graft_script_test(NAME SCRIPT [ARGUMENT...]). A script first gets the graft program. Exit status 77 means skipped.
function(graft_script_test name script)
    add_test(NAME ${name} COMMAND bash ${script} $<TARGET_FILE:graft_cli> ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

file(GLOB test_scripts CONFIGURE_DEPENDS */*_test.sh)
foreach(script IN LISTS test_scripts)
    cmake_path(GET script STEM name)
    graft_script_test(${name} ${script})
endforeach()

add_executable(graft_debug_crowd debug/crowd_game.cpp)
graft_target_options(graft_debug_crowd)
graft_optimise_lightly(graft_debug_crowd -O1)
target_link_libraries(graft_debug_crowd PRIVATE graft::debug)

add_executable(graft_recordings debug/recordings.cpp support/twin_game.cpp support/twins.cpp)
graft_target_options(graft_recordings)
target_compile_options(graft_recordings PRIVATE -O0)
target_link_libraries(graft_recordings PRIVATE graft::debug graft_crowd graft_scenario)

add_executable(graft_reference bindings/reference.cpp)
add_executable(graft_c_player bindings/c_player.cpp)
foreach(program graft_reference graft_c_player)
    graft_target_options(${program})
    target_compile_options(${program} PRIVATE -O0)
    target_include_directories(${program} PRIVATE .)
endforeach()
target_link_libraries(graft_reference PRIVATE graft_scenario)
target_link_libraries(graft_c_player PRIVATE graft::c)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # The two libraries find Graft's functions in the program, so this works with either kind of library.
    foreach(name first second)
        add_library(graft_${name}_library SHARED modules/${name}_library.cpp)
        graft_target_options(graft_${name}_library)
        target_include_directories(graft_${name}_library PRIVATE ${PROJECT_SOURCE_DIR}/include)
        target_compile_options(graft_${name}_library PRIVATE -O0 -fvisibility=hidden -fvisibility-inlines-hidden)
    endforeach()
    add_executable(graft_modules modules/game.cpp)
    graft_target_options(graft_modules)
    graft_optimise_lightly(graft_modules -O1)
    target_link_libraries(graft_modules PRIVATE graft_first_library graft_second_library graft::graft)
    add_test(NAME modules COMMAND graft_modules)
    set_tests_properties(modules PROPERTIES PASS_REGULAR_EXPRESSION "height 5, secret kept")
endif()

# They need `npm ci` first. `ctest -LE node` leaves them out.
file(GLOB node_tests CONFIGURE_DEPENDS */*_test.mjs)
foreach(script IN LISTS node_tests)
    cmake_path(GET script STEM name)
    add_test(NAME ${name} COMMAND node ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set(environment GRAFT_BIN_DIR=$<TARGET_FILE_DIR:graft_cli>)
    set_tests_properties(${name} PROPERTIES LABELS node TIMEOUT 600 ENVIRONMENT "${environment}")
    if(name MATCHES "_page_test$")
        add_test(NAME ${name}_in_firefox COMMAND node ${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_tests_properties(${name}_in_firefox PROPERTIES LABELS node TIMEOUT 600
                                                           ENVIRONMENT "${environment};GRAFT_BROWSER=firefox")
        # A COST makes a long test start early, so that no core idles at the end.
        set_tests_properties(${name} ${name}_in_firefox PROPERTIES COST 40)
    endif()
endforeach()

if(CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    graft_script_test(large_files tests/limits/large_files.sh)
    set_tests_properties(large_files PROPERTIES COST 20)

    if(TARGET graft-bench)
        # It fails on a wrong checksum or an allocation in a tick; its times are not judged.
        add_test(NAME workloads COMMAND graft-bench --json)
        set_tests_properties(workloads PROPERTIES FAIL_REGULAR_EXPRESSION "\"allocations\": [1-9]")
    endif()

    # Together with this build, these cover both compilers and both kinds of library.
    graft_script_test(add_subdirectory tests/package/subproject.sh folder g++ shared)
    graft_script_test(fetch_content tests/package/subproject.sh url clang++-19 static)
    graft_script_test(headers tests/package/headers.sh g++ clang++-19)
    graft_script_test(bare tests/platform/bare.sh)
    set(package_tests add_subdirectory bare fetch_content headers)
    if(GRAFT_INSTALL)
        graft_script_test(installed tests/package/installed.sh ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
        graft_script_test(packages tests/package/packages.sh ${PROJECT_BINARY_DIR})
        # Both write the build's list of installed files.
        set_tests_properties(installed packages PROPERTIES RESOURCE_LOCK install)
        list(APPEND package_tests installed packages)
    endif()
    set_tests_properties(${package_tests} PROPERTIES LABELS package COST 50)
endif()

# A game on random trees.
add_library(graft_crowd STATIC support/crowd.cpp support/random_trees.cpp)
graft_target_options(graft_crowd)
target_compile_options(graft_crowd PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O0>)
target_include_directories(graft_crowd PUBLIC .)
target_link_libraries(graft_crowd PUBLIC graft_internal)

include(unit_tests.cmake)

if(NOT WIN32)
    # A DLL would keep its own operator new.
    add_executable(graft_allocation memory/allocation.cpp memory/escapes.cpp memory/limited_heap.cpp)
    graft_target_options(graft_allocation)
    graft_optimise_lightly(graft_allocation -O1)
    # GCC takes an inlined operator delete for a mismatch.
    set_source_files_properties(memory/limited_heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_include_directories(graft_allocation PRIVATE .)
    target_link_libraries(graft_allocation PRIVATE graft_internal)
    add_test(NAME allocation COMMAND graft_allocation)
endif()

# It is compiled as a careless game would be, and not with Graft's own options.
add_executable(graft_lockstep platform/lockstep.cpp)
target_compile_options(graft_lockstep PRIVATE "$<IF:$<BOOL:${MSVC}>,/fp:fast;/EHsc,-O2;-ffast-math;-ffp-contract=fast;-fexceptions>")
target_link_libraries(graft_lockstep PRIVATE graft_crowd)
set(GRAFT_REFERENCE $<TARGET_FILE:graft_lockstep> CACHE STRING "The graft_lockstep whose results this build must give")
add_test(NAME lockstep COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/platform/compare.sh ${GRAFT_REFERENCE}
                               ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:graft_lockstep>)

add_test(NAME conformance COMMAND graft_cli test ${CMAKE_CURRENT_SOURCE_DIR}/conformance)
add_test(NAME example_trees_check COMMAND graft_cli check ${PROJECT_SOURCE_DIR}/trees)
add_test(NAME example_trees_test COMMAND graft_cli test ${PROJECT_SOURCE_DIR}/trees)
add_test(NAME demo COMMAND graft-demo)
add_test(NAME minimal COMMAND minimal WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tools/examples/minimal)
set_tests_properties(minimal PROPERTIES PASS_REGULAR_EXPRESSION "patrol halted[\r\n]+chasing.*caught the player")
get_directory_property(examples DIRECTORY ${PROJECT_SOURCE_DIR}/tools/examples/guide BUILDSYSTEM_TARGETS)
foreach(example IN LISTS examples)
    add_test(NAME ${example} COMMAND ${example})
endforeach()

# tests/package/installed.sh builds these against the installed package. Here they also get Wine and the sanitizers.
file(GLOB releases CONFIGURE_DEPENDS releases/*/CMakeLists.txt)
file(GLOB upgrades CONFIGURE_DEPENDS releases/upgrades/*/*.patch)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${upgrades})
foreach(release IN LISTS releases)
    cmake_path(GET release PARENT_PATH folder)
    cmake_path(GET folder FILENAME RELEASE)
    set(COPY ${CMAKE_CURRENT_BINARY_DIR}/upgraded/${RELEASE})
    include(releases/upgrade.cmake)
    add_subdirectory(${COPY} releases/${RELEASE})
endforeach()

if(GRAFT_BUILD_FUZZER)
    add_subdirectory(fuzz)
endif()

if(WIN32 AND CMAKE_CROSSCOMPILING_EMULATOR)
    add_test(NAME command_line COMMAND bash tests/cli/under_wine.sh $<TARGET_FILE:graft_cli>
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
elseif(LINUX AND GRAFT_BUILD_DEBUGGER AND GRAFT_BUILD_IMPORTER AND GRAFT_BUILD_C_API AND NOT CMAKE_CROSSCOMPILING)
    include(script_tests.cmake)
endif()

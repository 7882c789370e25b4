file(GLOB fuzz_sources CONFIGURE_DEPENDS *.cpp)
add_executable(graft_fuzz ${fuzz_sources})
graft_target_options(graft_fuzz)
target_include_directories(graft_fuzz PRIVATE ..)
target_link_libraries(graft_fuzz PRIVATE graft_import graft_scenario)
target_link_options(graft_fuzz PRIVATE -fsanitize=fuzzer)
target_compile_definitions(graft_fuzz PRIVATE GRAFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Counters alone hardly slow the other tests that share these libraries. The fuzz preset also traces comparisons.
foreach(library graft graft_import graft_scenario)
    target_compile_options(${library} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()

add_test(NAME fuzz COMMAND bash tests/fuzz/run.sh $<TARGET_FILE:graft_fuzz> ${CMAKE_CURRENT_BINARY_DIR}
         WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(fuzz PROPERTIES LABELS unit)

# graft.wasm: the C API with no glue code. src/runtime.js supplies its few imports.
add_executable(graft_wasm imports.c)
target_link_libraries(graft_wasm PRIVATE graft_c graft)
set_target_properties(graft_wasm PROPERTIES OUTPUT_NAME graft SUFFIX .wasm LINKER_LANGUAGE CXX)
target_compile_options(graft_wasm PRIVATE -Wall -Wextra -Werror)
target_link_options(graft_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                                       -sINITIAL_MEMORY=4MB -sEXPORTED_FUNCTIONS=_malloc,_free -Wl,--stack-first)

# The rest keeps it small.
target_compile_options(graft PRIVATE -flto)
target_compile_options(graft_c PRIVATE -flto)

# Only hooks, `serialize` and the callbacks of a save's load throw here. The code that lies between none of those and its
# `catch` needs nothing for unwinding.
set(core ${PROJECT_SOURCE_DIR}/src)
get_target_property(core_sources graft SOURCES)
file(GLOB unwinding_sources CONFIGURE_DEPENDS
     ${core}/engine/events/*.cpp ${core}/engine/groups/*.cpp ${core}/engine/program/*.cpp ${core}/nodes/*.cpp
     ${core}/world/agents/*.cpp)
list(APPEND unwinding_sources ${core}/base/exceptions.cpp ${core}/base/float_mode.cpp
     ${core}/language/expr/term.cpp ${core}/language/expr/type_checker.cpp ${core}/language/schema/value_json.cpp
     ${core}/world/core/saving.cpp ${core}/world/save/object_unpacker.cpp ${core}/world/save/save_loader.cpp)
set_source_files_properties(${core_sources} DIRECTORY ${core} PROPERTIES UNITY_GROUP UnifiedSource_plain)
set_source_files_properties(${unwinding_sources} DIRECTORY ${core} PROPERTIES UNITY_GROUP UnifiedSource_unwinding)
set_source_files_properties(${PROJECT_BINARY_DIR}/src/CMakeFiles/graft.dir/Unity/unity_UnifiedSource_plain_cxx.cxx
                            DIRECTORY ${core} PROPERTIES COMPILE_OPTIONS -fignore-exceptions)

# conda-forge's Emscripten comes with an older Binaryen than it can drive. At -O1 it does not try, and that is run here.
# Functions of like names are alike, so that order compresses best.
find_program(GRAFT_WASM_OPT wasm-opt REQUIRED)
target_link_options(graft_wasm PRIVATE -O1 --profiling-funcs)
add_custom_command(TARGET graft_wasm POST_BUILD
                   COMMAND ${GRAFT_WASM_OPT} --enable-bulk-memory --enable-exception-handling --enable-mutable-globals
                           --enable-nontrapping-float-to-int --enable-reference-types --enable-sign-ext
                           --one-caller-inline-max-function-size=0 --low-memory-unused --traps-never-happen -Oz
                           --reorder-functions-by-name --strip-debug
                           $<TARGET_FILE:graft_wasm> -o $<TARGET_FILE:graft_wasm>)

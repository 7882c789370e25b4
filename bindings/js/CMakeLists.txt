# graft.wasm: the C API with no glue code. src/runtime.js supplies its few imports.
add_executable(graft_wasm imports.c)
target_link_libraries(graft_wasm PRIVATE graft_c graft)
set_target_properties(graft_wasm PROPERTIES OUTPUT_NAME graft SUFFIX .wasm LINKER_LANGUAGE CXX)
target_compile_options(graft_wasm PRIVATE -Wall -Wextra -Werror)
target_link_options(graft_wasm PRIVATE --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
                                       -sINITIAL_MEMORY=4MB -sEXPORTED_FUNCTIONS=_malloc,_free -Wl,--stack-first)

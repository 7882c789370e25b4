file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
if(NOT GRAFT_BUILD_DEBUGGER)
    list(TRANSFORM sources REPLACE "/debugger\\.cpp$" /absent/debugger.cpp)
endif()

# A platform without shared libraries, such as WebAssembly, links it into the program.
get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries AND NOT EMSCRIPTEN)
    add_library(graft_c SHARED ${sources})
else()
    add_library(graft_c OBJECT ${sources})
endif()
add_library(graft::c ALIAS graft_c)
graft_target_options(graft_c)
# Its ABI is stable: a later release only adds to it.
set_target_properties(graft_c PROPERTIES EXPORT_NAME c VERSION ${PROJECT_VERSION} SOVERSION 1 INTERFACE_COMPILE_FEATURES "")
target_compile_definitions(graft_c PRIVATE GRAFT_BUILDING_C_API)
target_include_directories(graft_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                   PRIVATE src ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(graft_c PRIVATE graft $<$<BOOL:${GRAFT_BUILD_DEBUGGER}>:graft_debug>)

# Only the C functions are exported, so the library cannot clash with a game's own C++ or another Graft.
if(APPLE)
    target_link_options(graft_c PRIVATE "LINKER:-exported_symbol,_graft_*" LINKER:-dead_strip)
elseif(WIN32)
    set_target_properties(graft_c PROPERTIES PREFIX "")
elseif(NOT EMSCRIPTEN)
    target_link_options(graft_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--gc-sections)
endif()

# The sources of those folders.
function(graft_glob_stages result)
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    set(${result} ${sources} PARENT_SCOPE)
endfunction()
graft_glob_stages(read_sources base types language/source language/validate language/schema language/reader language/lint)
graft_glob_stages(load_sources language/link engine/compile engine/pair world/library world/observe world/save)
graft_glob_stages(tick_sources language/expr engine/events engine/groups engine/program engine/migrate nodes world/agents
                  world/core world/api)
# These lie among the sources of the tick, but run only when something is loaded, reloaded or reported.
file(GLOB seldom_sources CONFIGURE_DEPENDS language/expr/lexer.cpp language/expr/numbers.cpp language/expr/parser.cpp
     engine/groups/shared_keys.cpp engine/migrate/forgotten_state.cpp engine/migrate/losses.cpp world/agents/dead_entities.cpp
     world/core/loading.cpp world/core/log.cpp world/core/mounter.cpp world/core/reloader.cpp world/core/reporter.cpp
     world/core/saving.cpp world/core/unknown_events.cpp world/core/world_parts.cpp world/api/compile.cpp
     world/api/listed_types.cpp world/api/registry.cpp world/api/reload_report.cpp)
list(REMOVE_ITEM tick_sources ${seldom_sources})
list(APPEND load_sources ${seldom_sources})
if(GRAFT_DISK)
    graft_glob_stages(disk_sources disk)
else()
    graft_glob_stages(disk_sources disk/absent)
endif()
list(APPEND read_sources ${disk_sources})
if(GRAFT_SHIPPING)
    list(FILTER read_sources EXCLUDE REGEX "/language/lint/[^/]+$")
    list(FILTER tick_sources EXCLUDE REGEX "/(tracer|tested_values)\\.cpp$")
endif()
if(GRAFT_SHIPPING OR NOT GRAFT_THREADS)
    list(FILTER load_sources EXCLUDE REGEX "/file_poller\\.cpp$")
endif()

add_library(graft ${tick_sources} ${read_sources} ${load_sources})
graft_library(graft graft)
if(NOT GRAFT_ONE_UNIT)
    # Three units, for a machine with cores to spare, and so that only what runs in each frame is fully optimised.
    foreach(unit tick read load)
        graft_unite(_${unit} ${${unit}_sources})
    endforeach()
    if(GRAFT_UNITY_BUILD AND NOT MSVC AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O[23]")
        # These spend their time on allocating and on comparing names, so a higher level would only lengthen the build.
        set(units ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/graft.dir/Unity/unity_UnifiedSource)
        set_source_files_properties(${units}_read_cxx.cxx ${units}_load_cxx.cxx PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
    endif()
endif()
# Keeps the macros of <windows.h> from the other sources.
set_source_files_properties(disk/whole_file_windows.cpp disk/shared_file.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
target_include_directories(graft PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_compile_definitions(graft PRIVATE GRAFT_SHIPPING=$<BOOL:${GRAFT_SHIPPING}> GRAFT_THREADS=$<BOOL:${GRAFT_THREADS}>
                                         $<$<NOT:$<BOOL:${GRAFT_DISK}>>:JSON_HAS_FILESYSTEM=0>)
target_link_libraries(graft PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:FastFloat::fast_float>)
if(GRAFT_THREADS)
    target_link_libraries(graft PRIVATE Threads::Threads)
    if(BUILD_SHARED_LIBS)
        target_link_libraries(graft PRIVATE $<BUILD_INTERFACE:spdlog::spdlog>)
    else()
        target_link_libraries(graft PRIVATE spdlog::spdlog)
    endif()
endif()
if(NOT MSVC)
    # A game that links with --gc-sections then gets only what it uses.
    target_compile_options(graft PRIVATE -ffunction-sections -fdata-sections)
endif()

if(GRAFT_BUILD_DEBUGGER)
    graft_glob_stages(debug_sources studio/debug studio/edit studio/http)
    add_library(graft_debug ${debug_sources})
    graft_library(graft_debug debug)
    graft_optimise_lightly(graft_debug -O1)
    graft_embed(graft_debug studio_page studio/page)
    target_include_directories(graft_debug PRIVATE .)
    target_link_libraries(graft_debug PUBLIC graft
                          PRIVATE Threads::Threads $<BUILD_INTERFACE:graft_beast> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
    if(WIN32)
        target_link_libraries(graft_debug PRIVATE ws2_32 mswsock)
    endif()
endif()

if(GRAFT_BUILD_TOOLS)
    # For Graft's own tools and tests: the library, with its private headers.
    add_library(graft_internal INTERFACE)
    target_include_directories(graft_internal INTERFACE .)
    target_link_libraries(graft_internal INTERFACE graft nlohmann_json::nlohmann_json)

    graft_glob_stages(scenario_sources scenario)
    add_library(graft_scenario STATIC ${scenario_sources})
    graft_target_options(graft_scenario)
    graft_optimise_lightly(graft_scenario -Og)
    target_link_libraries(graft_scenario PUBLIC graft_internal)
endif()

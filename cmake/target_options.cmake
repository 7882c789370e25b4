# The options of Graft's own targets. None of them reaches a game that links the library.

# Compiles the sources as one unit, since compilers and clang-tidy spend most of their time in the standard headers; so
# names in a target's unnamed namespaces must differ. Clang's analyzer looks inside included sources only when the
# unit's name holds "UnifiedSource".
function(graft_unite unit)
    set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP UnifiedSource${unit})
endfunction()

# Undoes what an enclosing project may have set for all its code, since expressions must give the same bits on every
# machine.
function(graft_guard_code target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /fp:precise /utf-8 /bigobj)
        target_compile_definitions(${target} PRIVATE NOMINMAX _CRT_SECURE_NO_WARNINGS)
        # Under /fp:precise, clang-cl still fuses a multiplication with an addition.
        target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
    else()
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off
                                                 $<IF:$<BOOL:${MINGW}>,-Wa$<COMMA>-mbig-obj,-fvisibility=default>)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
    if(NOT DEFINED CMAKE_POSITION_INDEPENDENT_CODE)
        # Many games are shared libraries of an engine.
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
endfunction()

function(graft_target_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    graft_guard_code(${target})
    if(NOT target MATCHES "^graft(_c)?$")
        # Only the core, and the C API with it, follows the game in having these or not.
        target_compile_options(${target} PRIVATE "$<IF:$<BOOL:${MSVC}>,/EHsc;/GR,-fexceptions;-frtti>")
    endif()
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD ${GRAFT_UNITY_BUILD} UNITY_BUILD_MODE GROUP
                                               COMPILE_WARNING_AS_ERROR ${GRAFT_WARNINGS_AS_ERRORS})
    get_target_property(sources ${target} SOURCES)
    graft_unite("" ${sources})
    if(MSVC)
        target_compile_options(${target} PRIVATE $<IF:$<BOOL:${GRAFT_WARNINGS_AS_ERRORS}>,/W4,/WX->)
    elseif(GRAFT_WARNINGS_AS_ERRORS)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion)
    else()
        target_compile_options(${target} PRIVATE -w)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND GRAFT_UNITY_BUILD)
        # GCC would spend a tenth of its time on collecting its own garbage. This lets it use 1 GiB first.
        target_compile_options(${target} PRIVATE --param=ggc-min-heapsize=1048576)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        # GCC 12 warns falsely inside std::string's operator+ (GCC bug 105651).
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
endfunction()

# For a library that games link, as graft::NAME. The promise is about source, so each minor release has its own ABI.
function(graft_library target name)
    add_library(graft::${name} ALIAS ${target})
    graft_target_options(${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} WINDOWS_EXPORT_ALL_SYMBOLS ON VERSION ${PROJECT_VERSION}
                                               SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(NOT DEFINED CMAKE_DEBUG_POSTFIX)
        # So that a debug build can be installed beside a release.
        set_target_properties(${target} PROPERTIES DEBUG_POSTFIX d)
    endif()
    if(CMAKE_SYSTEM_NAME STREQUAL Linux)
        # Otherwise position-independent code could not inline the library's own functions.
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()

# For a target whose own code is not where its time goes: optimising it fully would only lengthen the build. The level
# is -O1 for code that handles a crowd in each frame, and otherwise -Og, which takes GCC a third less time.
function(graft_optimise_lightly target level)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${level}>)
    endif()
endfunction()

# Gives a program the code of a static library of Graft's own. A release build compiles the two as one unit, so that the
# headers that they share are read once, and builds the library itself only for the tests.
function(graft_absorb program library)
    if(NOT GRAFT_UNITY_BUILD OR NOT CMAKE_BUILD_TYPE STREQUAL Release)
        target_link_libraries(${program} PRIVATE ${library})
        return()
    endif()
    get_target_property(sources ${library} SOURCES)
    get_target_property(dependencies ${library} LINK_LIBRARIES)
    target_sources(${program} PRIVATE ${sources})
    graft_unite("" ${sources})
    target_include_directories(${program} PRIVATE $<TARGET_PROPERTY:${library},INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(${program} PRIVATE ${dependencies})
    set_target_properties(${library} PROPERTIES EXCLUDE_FROM_ALL ON)
endfunction()

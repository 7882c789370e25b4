# Each dependency is the enclosing project's target, else an installed package, else a pinned release that is fetched.
include(FetchContent)

function(graft_require package minimum target repository tag)
    if(NOT TARGET ${target})
        find_package(${package} ${minimum} QUIET)
    endif()
    if(TARGET ${target})
        return()
    endif()
    # CMake 4 refuses, or warns of, projects that ask for an older version.
    set(CMAKE_POLICY_VERSION_MINIMUM 3.10)
    # spdlog would choose a build type for the whole game.
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE None)
    endif()
    FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
                         GIT_SHALLOW TRUE SYSTEM)
    FetchContent_MakeAvailable(${package})
endfunction()

graft_require(nlohmann_json 3.11.2 nlohmann_json::nlohmann_json nlohmann/json v3.12.0)
graft_require(FastFloat "" FastFloat::fast_float fastfloat/fast_float v8.1.0)

set(graft_spdlog_minimum 1.10)
if(GRAFT_THREADS)
    find_package(Threads REQUIRED)
endif()
if(GRAFT_THREADS AND NOT TARGET spdlog::spdlog)
    get_directory_property(graft_inherited_options COMPILE_OPTIONS)
    if("${CMAKE_CXX_FLAGS} ${graft_inherited_options}" MATCHES "-fno-exceptions|[-/]EHs-")
        set(SPDLOG_NO_EXCEPTIONS ON)
    endif()
    if(GRAFT_INSTALL)
        # A static graft's package needs that of a fetched spdlog beside it.
        set(SPDLOG_INSTALL ON)
    endif()
    graft_require(spdlog ${graft_spdlog_minimum} spdlog::spdlog gabime/spdlog v1.17.0)
    if(TARGET spdlog)
        graft_guard_code(spdlog)
    endif()
endif()

if(GRAFT_BUILD_DEBUGGER)
    # Beast is headers alone. Boost::beast exists where a game builds Boost with CMake, and there Boost::headers is empty.
    if(NOT TARGET Boost::beast AND NOT TARGET Boost::headers)
        find_package(Boost 1.74 CONFIG QUIET)
    endif()
    add_library(graft_beast INTERFACE)
    if(TARGET Boost::beast)
        target_link_libraries(graft_beast INTERFACE Boost::beast)
    elseif(TARGET Boost::headers)
        target_link_libraries(graft_beast INTERFACE Boost::headers)
    else()
        # An archive, since Boost's repository is some 150 submodules.
        FetchContent_Declare(graft_boost SOURCE_SUBDIR none
                             URL https://github.com/boostorg/boost/releases/download/boost-1.92.0/boost-1.92.0-b2-nodocs.tar.xz
                             URL_HASH SHA256=ea7b982002cc9dfbe59b0b217b206f470dc75f3de0bb2973d844118934d82411)
        FetchContent_MakeAvailable(graft_boost)
        target_include_directories(graft_beast SYSTEM INTERFACE ${graft_boost_SOURCE_DIR})
    endif()
    # Nothing of Boost's is linked. Graft uses no coroutines, whose header in Boost 1.74 fails with GCC 12.
    # That release also looks for std::invoke_result only on Windows, and libc++ has nothing older.
    target_compile_definitions(graft_beast INTERFACE BOOST_ALL_NO_LIB BOOST_ASIO_DISABLE_CO_AWAIT
                                                     BOOST_ASIO_HAS_STD_INVOKE_RESULT=1)
endif()

if(GRAFT_BUILD_TOOLS)
    graft_require(CLI11 2.1.2 CLI11::CLI11 CLIUtils/CLI11 v2.7.2)
    if(GRAFT_BUILD_IMPORTER)
        graft_require(pugixml 1.13 pugixml::pugixml zeux/pugixml v1.16)
    endif()
    if(GRAFT_BUILD_TESTS)
        graft_require(doctest 2.4.9 doctest::doctest doctest/doctest v2.5.3)
    endif()
endif()

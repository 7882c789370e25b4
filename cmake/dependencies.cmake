# Each dependency is the enclosing project's target, else an installed package, else a pinned release that is fetched.
include(FetchContent)

function(graft_fetch package repository tag)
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

macro(graft_require package target repository tag)
    if(NOT TARGET ${target})
        find_package(${package} QUIET)
    endif()
    if(NOT TARGET ${target})
        graft_fetch(${package} ${repository} ${tag})
    endif()
endmacro()

# For headers alone, without the project's own CMake files and submodules. Sets NAME_SOURCE_DIR.
macro(graft_fetch_headers name repository tag)
    FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
                         GIT_SHALLOW TRUE GIT_SUBMODULES "" SOURCE_SUBDIR none)
    FetchContent_MakeAvailable(${name})
endmacro()

find_package(Threads REQUIRED)
graft_require(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json v3.11.2)

if(NOT TARGET spdlog::spdlog)
    if(GRAFT_INSTALL)
        # A static graft's package needs that of a fetched spdlog beside it.
        set(SPDLOG_INSTALL ON)
    endif()
    graft_require(spdlog spdlog::spdlog gabime/spdlog v1.10.0)
    if(TARGET spdlog)
        graft_restore_language(spdlog)
    endif()
endif()

# By its header, since its target's name differs from release to release.
find_path(GRAFT_VALIJSON_INCLUDE_DIR valijson/validator.hpp)
if(NOT GRAFT_VALIJSON_INCLUDE_DIR)
    graft_fetch_headers(graft_valijson tristanpenman/valijson v1.1.3)
    set(GRAFT_VALIJSON_INCLUDE_DIR ${graft_valijson_SOURCE_DIR}/include)
endif()

if(GRAFT_BUILD_DEBUGGER)
    # This release exactly: src/http bounds requests through httplib::Stream, which later ones change.
    set(graft_httplib_version 0.11.4)
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND AND NOT CMAKE_CROSSCOMPILING)
        pkg_check_modules(graft_httplib QUIET IMPORTED_TARGET cpp-httplib=${graft_httplib_version})
    endif()
    if(TARGET PkgConfig::graft_httplib)
        set(graft_httplib PkgConfig::graft_httplib)
    else()
        graft_fetch_headers(graft_httplib yhirose/cpp-httplib v${graft_httplib_version})
        add_library(graft_httplib_header INTERFACE)
        target_include_directories(graft_httplib_header SYSTEM INTERFACE ${graft_httplib_SOURCE_DIR})
        # A namespace of its own keeps it apart from a game's copy. The rest is what a page's many requests need.
        target_compile_definitions(graft_httplib_header INTERFACE httplib=graft_httplib CPPHTTPLIB_LISTEN_BACKLOG=SOMAXCONN
                                                                  $<$<NOT:$<PLATFORM_ID:Windows>>:CPPHTTPLIB_USE_POLL>)
        set(graft_httplib $<BUILD_INTERFACE:graft_httplib_header> $<$<PLATFORM_ID:Windows>:ws2_32>)
    endif()
endif()

if(GRAFT_BUILD_TOOLS)
    graft_require(CLI11 CLI11::CLI11 CLIUtils/CLI11 v2.1.2)
    if(GRAFT_BUILD_IMPORTER)
        graft_require(pugixml pugixml::pugixml zeux/pugixml v1.13)
    endif()
    if(GRAFT_BUILD_TESTS)
        graft_require(doctest doctest::doctest doctest/doctest v2.4.9)
    endif()
endif()

include(FetchContent)

# Uses the installed package if there is one, and otherwise fetches the pinned release.
macro(graft_require package target repository tag)
    if(NOT TARGET ${target})
        find_package(${package} QUIET)
    endif()
    if(NOT TARGET ${target})
        FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
                             GIT_SHALLOW TRUE SYSTEM)
        FetchContent_MakeAvailable(${package})
    endif()
endmacro()

find_package(Threads REQUIRED)
graft_require(nlohmann_json nlohmann_json::nlohmann_json nlohmann/json v3.11.2)
graft_require(spdlog spdlog::spdlog gabime/spdlog v1.10.0)
graft_require(valijson valijson tristanpenman/valijson v1.0)

if(GRAFT_BUILD_TOOLS)
    graft_require(CLI11 CLI11::CLI11 CLIUtils/CLI11 v2.1.2)
endif()
if(GRAFT_BUILD_TESTS)
    graft_require(doctest doctest::doctest doctest/doctest v2.4.9)
    find_package(rapidcheck REQUIRED)
endif()

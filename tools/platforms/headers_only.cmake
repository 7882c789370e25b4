# Debian builds Graft's dependencies only for its own platform, but their headers are portable. A folder of links
# shows the compiler those, and none of the host's others.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(folder CLI doctest fast_float fmt nlohmann spdlog)
    file(CREATE_LINK /usr/include/${folder} ${headers}/${folder} SYMBOLIC)
endforeach()

foreach(target CLI11::CLI11 doctest::doctest FastFloat::fast_float nlohmann_json::nlohmann_json spdlog::spdlog)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${headers})
endforeach()
target_compile_definitions(spdlog::spdlog INTERFACE SPDLOG_FMT_EXTERNAL FMT_HEADER_ONLY)
set(CMAKE_DISABLE_FIND_PACKAGE_TBB ON)

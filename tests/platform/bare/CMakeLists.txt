# A game on the least of Graft: a shipping build without threads, a disk, exceptions or RTTI.
cmake_minimum_required(VERSION 3.25)
project(bare LANGUAGES CXX)
enable_testing()

add_compile_options(-fno-exceptions -fno-rtti)
set(GRAFT_SHIPPING ON)
set(GRAFT_THREADS OFF)
set(GRAFT_DISK OFF)
set(GRAFT_WARNINGS_AS_ERRORS ON)
set(CMAKE_DISABLE_FIND_PACKAGE_spdlog ON)
add_subdirectory(../../.. graft)

add_executable(bare main.cpp)
target_link_libraries(bare PRIVATE graft::graft)
add_test(NAME bare COMMAND bare)
# Every platform must give this hash.
set_tests_properties(bare PROPERTIES PASS_REGULAR_EXPRESSION "^the hash is 968660210189327137\n$")

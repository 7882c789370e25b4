# graft_embed(TARGET NAME FOLDER) lets TARGET's sources include <embedded/NAME.hpp>. It defines
# graft::embedded::NAME, the files of FOLDER as an array of graft::http::File. Editing one configures again.
function(graft_embed target name folder)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*)
    # Editors leave hidden files and backups beside the real ones.
    list(FILTER paths EXCLUDE REGEX "(^|/)[.#]|~$")
    set(contents "")
    set(entries "")
    set(index 0)
    foreach(path IN LISTS paths)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${path})
        file(READ ${folder}/${path} bytes HEX)
        # Characters rather than a string, whose length some compilers limit.
        string(REGEX REPLACE ".." "'\\\\x\\0'," bytes "${bytes}")
        string(APPEND contents "inline constexpr char ${name}_${index}[] = {${bytes}0};\n")
        string(APPEND entries "    http::File{\"${path}\", {${name}_${index}, sizeof ${name}_${index} - 1}},\n")
        math(EXPR index "${index} + 1")
    endforeach()

    set(root ${PROJECT_BINARY_DIR}/generated)
    file(CONFIGURE OUTPUT ${root}/embedded/${name}.hpp @ONLY CONTENT [[
#pragma once
#include <array>
#include "studio/http/file.hpp"
namespace graft::embedded {
@contents@
inline constexpr std::array @name@{
@entries@};
}
]])
    target_include_directories(${target} SYSTEM PRIVATE ${root})
endfunction()

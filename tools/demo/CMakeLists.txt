add_executable(graft-demo guard_nodes.cpp level.cpp main.cpp picture.cpp screen.cpp stage.cpp tree_copy.cpp)
graft_target_options(graft-demo)
graft_optimise_lightly(graft-demo -Og)
target_link_libraries(graft-demo PRIVATE graft::graft)

# It carries its tree, so that it runs wherever it is installed.
set(tree ${PROJECT_SOURCE_DIR}/trees/guard.tree.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tree})
file(READ ${tree} tree_text)
file(CONFIGURE OUTPUT generated/guard_tree.hpp @ONLY CONTENT [[
#pragma once
namespace demo {
inline constexpr const char* guard_tree = R"tree(@tree_text@)tree";
}
]])
target_include_directories(graft-demo SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

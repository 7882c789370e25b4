add_executable(graft-demo guard_nodes.cpp level.cpp main.cpp picture.cpp screen.cpp stage.cpp tree_copy.cpp)
graft_target_options(graft-demo)
target_link_libraries(graft-demo PRIVATE graft::graft)
target_compile_definitions(graft-demo PRIVATE GRAFT_TREES_FOLDER="${PROJECT_SOURCE_DIR}/trees")

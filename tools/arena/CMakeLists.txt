# The game, which the tests also play without a browser.
file(GLOB game_sources CONFIGURE_DEPENDS game/*.cpp)
add_library(graft_arena_game STATIC ${game_sources})
graft_target_options(graft_arena_game)
graft_optimise_lightly(graft_arena_game -O1)
target_include_directories(graft_arena_game INTERFACE ..)
target_link_libraries(graft_arena_game PUBLIC graft::graft)

add_executable(graft-arena browser_link.cpp main.cpp session.cpp view.cpp)
graft_target_options(graft-arena)
graft_optimise_lightly(graft-arena -O1)
graft_embed(graft-arena arena_page page)
target_link_libraries(graft-arena PRIVATE graft_arena_game graft::debug graft_internal CLI11::CLI11)
target_compile_definitions(graft-arena PRIVATE GRAFT_TREES_FOLDER="${PROJECT_SOURCE_DIR}/trees")

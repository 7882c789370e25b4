// usage: game_1_0 SCRATCH-FOLDER, from this folder.
#include <iostream>

#include "game.hpp"

#if GRAFT_VERSION_MAJOR < 1 || GRAFT_VERSION_MINOR < 0 || GRAFT_VERSION_PATCH < 0
#error "this game needs Graft 1.0"
#endif

namespace {
int failures = 0;
}

void game::expect(bool holds, const char* what) {
    if (!holds) {
        std::cerr << "with Graft " << graft::version << ", this does not hold: " << what << '\n';
        ++failures;
    }
}

int main(int argc, char** argv) {
    game::check_calls();
    game::check_inspection();
    game::check_saves(argc > 1 ? argv[1] : ".");
    return failures == 0 ? 0 : 1;
}

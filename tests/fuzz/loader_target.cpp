#include <set>

#include "bundle.hpp"
#include "game.hpp"
#include "targets.hpp"

namespace graft::fuzz {

namespace {

void require_explained(bool accepted, const Diagnostics& diagnostics) {
    require(accepted != diagnostics.has_errors(), "files are refused if and only if they have errors");
    require_no_throw(diagnostics);
}

void load_and_edit(const Bundle& bundle) {
    Game game;
    std::set<std::string> paths;
    Bundle edits;
    for (const BundledFile& file : bundle) {
        if (paths.insert(file.path).second) {
            game.files->write(file.path, file.text);
        } else {
            edits.push_back(file);
        }
    }
    const LoadResult tree = game.world.load(bundle.front().path);
    require_explained(static_cast<bool>(tree), tree.diagnostics());
    if (!tree) {
        return;
    }
    for (const std::uint64_t seed : {1U, 2U}) {
        game.world.spawn(*tree, EntityId{seed}, {.seed = seed});
    }
    game.play();
    for (const BundledFile& edit : edits) {
        game.files->write(edit.path, edit.text);
        const std::uint64_t hash = game.world.state_hash();
        const ReloadReport report = game.world.reload();
        require_explained(static_cast<bool>(report), report.diagnostics());
        require(report || game.world.state_hash() == hash, "a refused edit changes nothing");
        game.play();
    }
    game.save_and_load();
    game.play();
}

}  // namespace

void fuzz_loader(std::string_view input) {
    const std::int64_t before = Game::open_actions();
    load_and_edit(unpack(input));
    require(Game::open_actions() == before, "each action that starts ends once");
}

}  // namespace graft::fuzz

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "game.hpp"
#include "targets.hpp"
#include "world/save/envelope.hpp"

namespace graft::fuzz {

namespace {

constexpr const char* saved_tree = "game.tree.json";

/// Made once, so that the time goes into saves and not into compiling.
Game& game_with_trees() {
    static Game game;
    if (game.world.agent_count() == 0) {
        for (const std::string path : {saved_tree, "errand.tree.json"}) {
            game.files->write(
                path, std::string{disk_files()->read(GRAFT_SOURCE_DIR "/tests/fuzz/" + path).bytes()});
        }
        const LoadResult tree = game.world.load(saved_tree);
        require(static_cast<bool>(tree), tree.diagnostics().to_string());
        game.world.spawn(*tree, EntityId{1});
    }
    return game;
}

}  // namespace

void fuzz_save(std::string_view input) {
    Game& game = game_with_trees();
    static const SaveResult start = game.world.save();
    static const std::uint64_t hash = game.world.state_hash();

    // Only a save of the current format has these.
    const bool has_names = input.find("field_names") != std::string_view::npos;
    const std::vector<std::byte> save = detail::seal(input, has_names ? detail::save_format : 1);
    if (game.world.load_save(save) || game.world.load_agent(save, EntityId{2})) {
        game.play();
        game.save_and_load();
        for (const AgentId agent : game.world.agents()) {
            game.world.remove(agent);
        }
        require(static_cast<bool>(game.world.load_save(start.bytes())), "a sound save loads");
    }
    require(game.world.state_hash() == hash, "a refused save changes nothing");
}

std::vector<std::string> sound_saves() {
    Game& game = game_with_trees();
    std::vector<std::string> payloads;
    const auto keep = [&](const SaveResult& save) {
        detail::Verdict verdict;
        payloads.emplace_back(detail::unseal(save.bytes(), verdict).bytes);
    };
    const TreeId tree = *game.world.load(saved_tree);
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const AgentId agent = game.world.spawn(tree, EntityId{seed}, {.seed = seed});
        game.world.set_tick_interval(agent, static_cast<unsigned>(1 + (seed % 2)));
        game.play();
        game.world.pause(game.world.agents().front());
        keep(game.world.save_agent(agent));
        keep(game.world.save());
        game.world.remove(game.world.agents().front());
    }
    const SaveResult of_format_1 = read_save_file(GRAFT_SOURCE_DIR "/tests/save/format-1/world.save");
    keep(of_format_1);
    return payloads;
}

}  // namespace graft::fuzz

#pragma once

#include <algorithm>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "arena/game/game.hpp"
#include "arena/game/tree_folder.hpp"
#include "support/memory_files.hpp"

namespace arena::testing {

inline std::string example_file(const std::string& name) {
    return std::string{TreeFolder{GRAFT_SOURCE_DIR "/trees"}.read(name).bytes()};
}

inline std::shared_ptr<graft::testing::MemoryFiles> copy_of_trees() {
    auto files = std::make_shared<graft::testing::MemoryFiles>();
    const std::filesystem::path folder = GRAFT_SOURCE_DIR "/trees";
    for (const auto& entry : std::filesystem::recursive_directory_iterator{folder}) {
        if (const std::string name = entry.path().lexically_relative(folder).generic_string();
            name.ends_with(".tree.json")) {
            files->write(name, example_file(name));
        }
    }
    return files;
}

/// A game on a copy of the example trees.
struct Match {
    using Script = std::function<Controls(const Scene&)>;

    std::shared_ptr<graft::testing::MemoryFiles> files = copy_of_trees();
    std::vector<std::string> complaints;
    Game game{{.files = files, .on_log = [this](graft::LogLevel level, std::string_view line) {
                   if (level != graft::LogLevel::Info) {
                       complaints.emplace_back(line);
                   }
               }}};
    const Scene& scene = game.scene();
    std::vector<Controls> history;

    void step(const Script& script) { game.step(history.emplace_back(script(scene))); }

    void play(const Script& script, double seconds) {
        for (int frame = 0; frame < seconds * frames_per_second; ++frame) {
            step(script);
        }
    }

    void play_until(const Script& script, const std::function<bool()>& has_happened) {
        for (int frame = 0; frame < 240 * frames_per_second && !has_happened(); ++frame) {
            step(script);
        }
        REQUIRE(has_happened());
    }

    graft::ReloadReport edit(const std::string& file, std::string_view before, std::string_view after) {
        std::string text{files->read(file).bytes()};
        REQUIRE(text.find(before) != std::string::npos);
        files->write(file, text.replace(text.find(before), before.size(), after));
        return game.world().reload();
    }

    void put_player_at(Vec3 position) {
        SavedGame saved = game.save();
        saved.scene.player.position = position;
        REQUIRE(game.load(saved));
    }

    const Enemy& enemy(std::string_view name) const {
        return *std::ranges::find(scene.enemies, name, &Enemy::name);
    }
};

}  // namespace arena::testing

// One agent in a random tree that is full of Cooldown, LimitRuns and ParallelThreshold, or of their twins.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <graft/graft.hpp>

#include "support/memory_files.hpp"
#include "support/random_trees.hpp"

namespace graft::testing {

/// Two games with one seed differ only in those three types. Their files have each node at the same place.
class TwinGame {
public:
    TwinGame(std::uint64_t seed, bool has_twins);

    /// Does something to the agent now and then, such as a write, an edit or a restore. Then it ticks.
    void play_turn();

    [[nodiscard]] static Registry<> types();
    /// Gives the text with the built-ins' names in place of the twins'.
    [[nodiscard]] static std::string with_builtin_names(std::string text);

    std::shared_ptr<MemoryFiles> files = std::make_shared<MemoryFiles>();
    World<> world;
    Diagnostics diagnostics;
    AgentId agent;

private:
    void write_tree(std::uint64_t tuning);

    std::uint64_t seed_;
    bool has_twins_;
    Dice dice_;
};

}  // namespace graft::testing

#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include <graft/save.hpp>

#include "engine/program/execution.hpp"
#include "world/agents/population.hpp"
#include "world/library/tree_library.hpp"
#include "world/save/verdict.hpp"

namespace graft::detail {

using MakeEntity = std::function<void(EntityId id, void* place)>;

/// What a load works with.
struct LoadTarget {
    Population& population;
    TreeLibrary& library;
    /// For `reloaded` hooks, whose exceptions are logged through it.
    Execution& run;
    /// Whom that log should name, since the agent is not in the world yet.
    AgentId& agent_being_loaded;
    std::size_t entity_size;
    Verdict& verdict;
};

// If the save is refused, the population, the trees and the globals are as they were.
void load_world(std::span<const std::byte> save, const LoadTarget& target, const MakeEntity& make_entity,
                const LoadSaveOptions& options, LoadSaveFacts& facts);
void load_one_agent(std::span<const std::byte> save, const LoadTarget& target, const void* entity,
                    const LoadSaveOptions& options, LoadSaveFacts& facts);

}  // namespace graft::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include <graft/graft.hpp>

#include "support/memory_files.hpp"
#include "support/random_trees.hpp"

namespace graft::testing {

/// What the callbacks of a Crowd write down.
struct Journal {
    /// Notes a call, and may throw. Whether it does depends only on the entity, the time and the call.
    void note(EntityId entity, const Context& context, const std::string& call);
    [[nodiscard]] std::uint64_t begin_action();
    void end_action(std::uint64_t action);

    bool keeps_trace = true;
    bool throws = false;
    std::string trace;
    /// Most of them are stale.
    std::vector<Ticket> tickets;
    // These three mean nothing once a save or a snapshot has replaced the agents.
    std::uint64_t actions_begun = 0;
    std::set<std::uint64_t> open_actions;
    std::size_t ended_twice = 0;
};

/// A world of agents on random_trees(), and a game that meddles with them. Mistakes of its own throw.
class Crowd {
public:
    Crowd(const TreeFiles& files, std::size_t agents, WorldOptions options = {});

    [[nodiscard]] World<>& world() { return *world_; }

    void spawn(Dice& dice);
    /// A few of the calls that a game makes between ticks.
    void meddle(Dice& dice);
    /// Meddles and ticks as `seed` decides. Returns the calls made, then each agent's status.
    std::string play_turn(std::uint64_t seed);

    ReloadReport reload(const TreeFiles& files);
    /// Saves, drops the world without any callback, and loads the save into a new one.
    void move_to_new_world();
    /// The actions of the game's that the world says are running.
    [[nodiscard]] std::size_t running_actions();
    void destroy_world() { world_.reset(); }

    Journal journal;

private:
    [[nodiscard]] TreeId any_tree(Dice& dice);
    void answer_tickets_of(AgentId agent);
    void meddle_with(AgentId agent, Dice& dice);
    void meddle_with_game_layer(AgentId agent, Dice& dice);
    void hand_over_tree(AgentId agent, Dice& dice);

    Registry<> registry_;
    std::shared_ptr<MemoryFiles> files_ = std::make_shared<MemoryFiles>();
    WorldOptions options_;
    std::optional<World<>> world_;
};

}  // namespace graft::testing

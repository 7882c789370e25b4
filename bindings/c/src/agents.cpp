#include <vector>

#include "arguments.hpp"
#include "reports.hpp"
#include "visit.hpp"

namespace graft::c {
namespace {

/// `work` takes the world and the agent.
template <class Work>
graft_error for_agent(graft_world* handle, graft_agent agent, const Work& work) {
    return in_world(handle,
                    [&](const WorldCall& call) { return work(call.world(), AgentId::from_bits(agent)); });
}

template <class Range, class Item, class Convert>
void give_list(const WorldCall& call, Loan loan, const Range& range, const Item** first, std::size_t* count,
               const Convert& convert) {
    Arena arena;
    arena.list(range, out(first), out(count), [&](const auto& item) { return convert(item, arena); });
    call.loans().lend(loan, std::move(arena));
}

/// Gives the list that `read(agent)` returns.
template <class Item, class Read, class Convert>
graft_error give_agents_list(graft_world* handle, graft_agent agent, Loan loan, const Item** first,
                             std::size_t* count, const Read& read, const Convert& convert) {
    return in_world(handle, [&](const WorldCall& call) {
        const AgentId id = AgentId::from_bits(agent);
        if (!call.world().contains(id)) {
            return Result{Error::StaleAgent};
        }
        give_list(call, loan, (call.world().*read)(id), first, count, convert);
        return Result{};
    });
}

Ticket convert(const graft_ticket* ticket) {
    const graft_ticket& given = required(ticket, "the ticket");
    return {AgentId::from_bits(given.agent), given.number};
}

}  // namespace
}  // namespace graft::c

using namespace graft;
using namespace graft::c;

graft_error graft_world_spawn(graft_world* world, graft_tree tree, graft_entity entity,
                              const graft_spawn_options* options, graft_agent* agent) {
    return in_world(world, [&](const WorldCall& call) {
        graft_agent& result = out(agent);
        const graft_spawn_options given = sized(options, "the options");
        const AgentId spawned =
            call.world().spawn(call.host().trees.tree_of(tree), EntityId{entity},
                               {.seed = given.has_seed ? std::optional{given.seed} : std::nullopt,
                                .group = GroupId{given.group}});
        if (!spawned) {
            return Result{call.is_from_callback() ? Error::Busy : Error::OutOfMemory};
        }
        result = spawned.bits();
        return Result{};
    });
}

graft_error graft_world_agents(graft_world* world, graft_group group, const graft_agent** agents,
                               size_t* count) {
    return in_world(world, [&](const WorldCall& call) {
        give_list(call, Loan::Agents,
                  group == 0 ? call.world().agents() : call.world().members(GroupId{group}), agents, count,
                  [](AgentId agent, Arena& /*arena*/) { return agent.bits(); });
    });
}

graft_error graft_world_discard_agents(graft_world* world) {
    return in_world(world, [](const WorldCall& call) { return call.world().discard_agents(); });
}

graft_error graft_world_forget_entities(graft_world* world, const graft_entity* entities, size_t count) {
    return in_world(world, [&](const WorldCall& call) {
        std::vector<EntityId> dead;
        for (const graft_entity entity : items(entities, count, "the list of entities")) {
            dead.push_back(EntityId{entity});
        }
        return call.world().forget_entities(dead);
    });
}

graft_error graft_agent_describe(graft_world* world, graft_agent agent, graft_agent_info* info) {
    return in_world(world, [&](const WorldCall& call) {
        const World<>& own = call.world();
        const AgentId id = AgentId::from_bits(agent);
        const std::optional<EntityId> entity = own.contains(id) ? own.entity(id) : std::nullopt;
        if (!entity) {
            return Result{own.contains(id) ? Error::Busy : Error::StaleAgent};
        }
        fill_sized(info, {.size = 0,
                          .entity = static_cast<graft_entity>(*entity),
                          .group = static_cast<graft_group>(own.group(id)),
                          .time_scale = own.time_scale(id),
                          .tree = call.host().trees.number_of(own.tree(id)),
                          .status = status_of(own.status(id)),
                          .is_paused = own.is_paused(id)});
        return Result{};
    });
}

graft_error graft_agent_running(graft_world* world, graft_agent agent, const graft_node** actions,
                                size_t* count) {
    return give_agents_list(world, agent, Loan::Running, actions, count, &WorldBase::running_actions,
                            [](const NodeInfo& node, Arena& arena) { return describe(node, arena); });
}

graft_error graft_agent_states(graft_world* world, graft_agent agent, const char* const** names,
                               size_t* count) {
    return give_agents_list(world, agent, Loan::States, names, count, &WorldBase::states,
                            [](const std::string& name, Arena& arena) { return arena.text(name); });
}

graft_error graft_agent_remove(graft_world* world, graft_agent agent) {
    return for_agent(world, agent, [](World<>& own, AgentId id) { return own.remove(id); });
}

graft_error graft_agent_reset(graft_world* world, graft_agent agent) {
    return for_agent(world, agent, [](World<>& own, AgentId id) { return own.reset(id); });
}

graft_error graft_agent_set_tree(graft_world* world, graft_agent agent, graft_tree tree) {
    return in_world(world, [&](const WorldCall& call) {
        return call.world().set_tree(AgentId::from_bits(agent), call.host().trees.tree_of(tree));
    });
}

graft_error graft_agent_set_group(graft_world* world, graft_agent agent, graft_group group) {
    return for_agent(world, agent,
                     [&](World<>& own, AgentId id) { return own.set_group(id, GroupId{group}); });
}

graft_error graft_agent_set_paused(graft_world* world, graft_agent agent, bool is_paused) {
    return for_agent(world, agent,
                     [&](World<>& own, AgentId id) { return is_paused ? own.pause(id) : own.resume(id); });
}

graft_error graft_agent_set_time_scale(graft_world* world, graft_agent agent, double scale) {
    return for_agent(world, agent, [&](World<>& own, AgentId id) { return own.set_time_scale(id, scale); });
}

graft_error graft_agent_set_tick_interval(graft_world* world, graft_agent agent, uint32_t ticks) {
    return for_agent(world, agent,
                     [&](World<>& own, AgentId id) { return own.set_tick_interval(id, ticks); });
}

graft_error graft_group_reset(graft_world* world, graft_group group) {
    return in_world(world, [&](const WorldCall& call) { return call.world().reset_group(GroupId{group}); });
}

graft_error graft_agent_wake(graft_world* world, graft_agent agent) {
    return for_agent(world, agent, [](World<>& own, AgentId id) { return own.wake(id); });
}

graft_error graft_ticket_wake(graft_world* world, const graft_ticket* ticket, graft_status answer) {
    return in_world(world, [&](const WorldCall& call) {
        return call.world().wake(convert(ticket), choice(answer, Status::Running, "the answer"));
    });
}

graft_error graft_ticket_check(graft_world* world, const graft_ticket* ticket) {
    return in_world(world, [&](const WorldCall& call) {
        return Result{call.world().is_waiting(convert(ticket)) ? Error::None : Error::StaleTicket};
    });
}

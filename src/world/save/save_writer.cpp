#include "world/save/save_writer.hpp"

#include <algorithm>
#include <map>

#include <nlohmann/json.hpp>

#include "language/schema/value_json.hpp"
#include "world/save/agent_view.hpp"
#include "world/save/envelope.hpp"
#include "world/save/outline.hpp"
#include "world/save/saved_globals.hpp"

namespace graft::detail {

namespace {

/// A visitor for visit_block(). Lists that would be empty are left out.
struct BlockWriter {
    Json& agent;

    void key(const ValueType& type, const void* value, bool is_written) {
        agent["keys"].push_back(value_to_json(type, value));
        agent["written"].push_back(is_written);
    }
    void memory(NodeIndex node, const ObjectOps& ops, const void* object) {
        agent["memories"].push_back(Json::array({node, object_to_json(ops, object)}));
    }
    void timer(NodeIndex node, const ObjectOps& ops, const void* object) {
        agent["timers"].push_back(Json::array({node, object_to_json(ops, object)}));
    }
    void passed_guard(NodeIndex node) { agent["guards"].push_back(node); }

    void running(NodeIndex node, const ObjectOps* ops, const void* state, Time wake_time) {
        Json& entry = add(node, "running");
        if (ops != nullptr && ops->has_serialize()) {
            entry["state"] = object_to_json(*ops, state);
        }
        if (wake_time != Time::zero()) {
            entry["sleeps_until"] = wake_time.count();
        }
    }
    void waiting(NodeIndex node) { add(node, "waiting"); }
    void finished(NodeIndex node, Status status) { add(node, to_string(status)); }

    Json& add(NodeIndex node, std::string_view how) {
        return agent["nodes"].emplace_back(Json{{"node", node}, {"is", how}});
    }
};

Json write_agent(const Population& population, Agent agent) {
    const Time clock = population.clock_of(agent);
    Json json{{"generator", header_of(agent.block()).generator}, {"clock", clock.count()}};
    if (agent.is_paused()) {
        json["paused"] = true;
    }
    if (const Cadence::Beat beat = population.cadence.beat_of(agent); beat.interval > 1) {
        json["beat"] = {beat.interval, beat.phase};
    }
    if (const Time previous = population.previous_turn_of(agent); previous != clock) {
        json["previous_turn"] = previous.count();
    }
    for (Event event : pending_events(agent)) {
        json["events"].push_back(Access::hash(event));
    }
    BlockWriter writer{json};
    visit_block(population.program_of(agent), agent.block(), writer);
    return json;
}

Json write_tree(const TreeLibrary& library, TreeIndex tree) {
    Json json = write_outline(*library.program(tree));
    json["path"] = library.path(tree);
    return json;
}

}  // namespace

std::vector<std::byte> write_world(const Population& population, const TreeLibrary& library,
                                   const IdOfEntity& id_of) {
    Json save{{"holds", "world"},
              {"clock", population.now.count()},
              {"ticks", population.cadence.ticks()},
              {"free_slots", population.agents.free_slots()},
              {"trees", Json::array()},
              {"globals", write_globals(library.globals())},
              {"slots", Json::array()}};
    // Only trees that have agents, so that a patch can delete the others.
    std::map<TreeIndex, std::size_t> saved_trees;
    Json& slots = save["slots"];
    for (std::uint32_t index = 0; index < population.agents.slot_count(); ++index) {
        const Agent agent = population.agents.at(index);
        Json& slot = slots.emplace_back();
        if (agent.block() != nullptr) {
            const auto [tree, is_new] = saved_trees.emplace(agent.slot().tree, saved_trees.size());
            if (is_new) {
                save["trees"].push_back(write_tree(library, tree->first));
            }
            slot = write_agent(population, agent);
            slot["tree"] = tree->second;
            slot["entity"] = static_cast<std::uint64_t>(id_of(agent.block() + entity_offset));
        }
        slot["generation"] = agent.slot().generation;
    }
    // A global's value would be lost if no tree that declares it were loaded.
    for (TreeIndex tree = 0; tree < library.size(); ++tree) {
        const auto is_global = [](const KeySlot& key) { return static_cast<bool>(key.global); };
        if (!saved_trees.contains(tree) &&
            std::ranges::any_of(library.program(tree)->keys.slots, is_global)) {
            save["trees_for_globals"].push_back(library.path(tree));
        }
    }
    return seal(save);
}

std::vector<std::byte> write_one_agent(const Population& population, const TreeLibrary& library,
                                       Agent agent) {
    return seal({{"holds", "agent"},
                 {"tree", write_tree(library, agent.slot().tree)},
                 {"agent", write_agent(population, agent)}});
}

}  // namespace graft::detail

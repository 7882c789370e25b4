#include "world/save/save_writer.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "world/save/agent_view.hpp"
#include "world/save/envelope.hpp"
#include "world/save/outline.hpp"
#include "world/save/packer.hpp"
#include "world/save/saved_globals.hpp"
#include "world/save/saved_groups.hpp"
#include "world/save/saved_mail.hpp"
#include "world/save/saved_sleep.hpp"

namespace graft::detail {
namespace {

/// A visitor for visit_block(). Lists that would be empty are left out.
class BlockWriter {
public:
    explicit BlockWriter(Packer& agent) : agent_(agent) {}

    void key(const ValueType& type, const void* value) { list("keys").add(type, value); }
    void written_mark(bool is_written) { list("written").add(is_written); }

    void memory(NodeIndex node, const ObjectOps& ops, const void* object) {
        add_object("memories", node, ops, object);
    }

    void timer(NodeIndex node, const ObjectOps& ops, const void* object) {
        add_object("timers", node, ops, object);
    }

    void passed_guard(NodeIndex node) { list("guards").add(node); }

    void running(NodeIndex node, const ObjectOps* ops, const void* state, const Sleep& sleep) {
        open_node(node, "running");
        if (ops != nullptr && ops->has_serialize()) {
            agent_.field("state", *ops, state);
        }
        write_sleep(sleep, agent_);
        agent_.close();
    }

    void waiting(NodeIndex node) {
        open_node(node, "waiting");
        agent_.close();
    }

    void finished(NodeIndex node, Status status) {
        open_node(node, to_string(status));
        agent_.close();
    }

    void close_list() {
        if (!open_list_.empty()) {
            agent_.close();
        }
    }

private:
    Packer& list(std::string_view name) {
        if (name != open_list_) {
            close_list();
            agent_.open_list(open_list_ = name);
        }
        return agent_;
    }

    void add_object(std::string_view list_name, NodeIndex node, const ObjectOps& ops, const void* object) {
        list(list_name).open_list();
        agent_.add(node);
        agent_.add(ops, object);
        agent_.close();
    }

    void open_node(NodeIndex node, std::string_view how) {
        list("nodes").open_map();
        agent_.field("node", node);
        agent_.field("is", how);
    }

    Packer& agent_;
    std::string_view open_list_;
};

void write_agent(const Population& population, Agent agent, Packer& map) {
    const Time clock = population.clock_of(agent);
    map.field("generator", header_of(agent.block()).generator);
    map.field("clock", clock.count());
    if (agent.is_paused()) {
        map.field("paused", true);
    }
    if (const Cadence::Beat beat = population.cadence.beat_of(agent); beat.interval > 1) {
        map.field("beat", std::vector{beat.interval, beat.phase});
    }
    if (const Time previous = population.previous_turn_of(agent); previous != clock) {
        map.field("previous_turn", previous.count());
    }
    if (const std::optional<std::uint64_t> changed_at = Population::interval_changed_at(agent)) {
        map.field("ticks_since_new_interval", population.cadence.ticks() - *changed_at);
    }
    if (const TimeScale scale = population.time_scale_of(agent); agent.is_scaled()) {
        map.field("time_scale", std::vector{scale.millionths, scale.fraction});
    }
    write_mail(pending_events(agent), map);
    write_membership(population, agent, map);
    BlockWriter writer{map};
    visit_block(population.program_of(agent), agent.block(), writer);
    writer.close_list();
}

/// It refuses whether or not such a node is running, so that the game learns at its very first save.
void require_serializable(const Program& program) {
    for (const Node& node : program.nodes) {
        if (const std::string_view lost = node.type->unsaved_storage(); !lost.empty()) {
            throw SaveError{"the save would lose the " + std::string{lost} + " of " +
                                in_quotes(node.type->name) + ", at " + to_string(node.location()) +
                                "; give it a serialize function, or register the type with .transient()",
                            Error::NotSerializable};
        }
    }
}

void write_tree(const TreeLibrary& library, TreeIndex tree, Packer& save) {
    require_serializable(*library.program(tree));
    save.open_map();
    save.field("path", library.path(tree));
    write_outline(*library.program(tree), save);
    save.close();
}

/// A global's value would be lost if no tree that declares it were loaded. Shared keys count as globals here.
std::vector<std::string> files_with_other_globals(const TreeLibrary& library,
                                                  const std::map<TreeIndex, std::size_t>& saved_trees) {
    std::vector<std::string> files;
    std::set<std::string> listed;
    for (TreeIndex tree = 0; tree < library.size(); ++tree) {
        const Program& base = *library.program(library.base_of(tree));
        for (const KeySlot& key : library.program(tree)->keys.slots) {
            if (!key.global || saved_trees.contains(tree)) {
                continue;
            }
            // A tree that a key has handed over loads by itself too.
            const std::string& file =
                base.files.contains(key.declared_at.file) ? library.path(tree) : key.declared_at.file;
            if (listed.insert(file).second) {
                files.push_back(file);
            }
        }
    }
    return files;
}

/// Writes only the trees that have agents, so that a patch can delete the others. Returns their places in
/// the save.
std::map<TreeIndex, std::size_t> write_trees(const Population& population, const TreeLibrary& library,
                                             Packer& save) {
    std::map<TreeIndex, std::size_t> places;
    save.open_list("trees");
    population.agents.for_each([&](Agent agent) {
        if (places.try_emplace(agent.slot().tree, places.size()).second) {
            write_tree(library, agent.slot().tree, save);
        }
    });
    save.close();

    save.field("trees_for_globals", files_with_other_globals(library, places));
    return places;
}

}  // namespace

std::vector<std::byte> write_world(const Population& population, const TreeLibrary& library,
                                   const IdOfEntity& id_of) {
    Packer save;
    save.open_map();
    save.field("holds", "world");
    save.field("clock", population.now.count());
    save.field("ticks", population.cadence.ticks());
    save.field("last_ticket", population.last_ticket);
    save.field("free_slots", population.agents.free_slots());
    save.open_list("globals");
    write_globals(library.globals(), save);
    save.close();
    write_shared_keys(population, save);
    write_groups(population, save);
    const std::map<TreeIndex, std::size_t> tree_places = write_trees(population, library, save);

    save.open_list("slots");
    for (std::uint32_t index = 0; index < population.agents.slot_count(); ++index) {
        const Agent agent = population.agents.at(index);
        save.open_map();
        save.field("generation", agent.slot().generation);
        if (const std::uint32_t skipped = population.agents.skipped_generations(index); skipped > 0) {
            save.field("skipped_generations", skipped);
        }
        if (agent.block() != nullptr) {
            save.field("tree", tree_places.at(agent.slot().tree));
            save.field("entity", static_cast<std::uint64_t>(id_of(agent.block() + entity_offset)));
            write_agent(population, agent, save);
        }
        save.close();
    }
    save.close();
    save.close();
    return seal(save.bytes());
}

std::vector<std::byte> write_one_agent(const Population& population, const TreeLibrary& library,
                                       Agent agent) {
    Packer save;
    save.open_map();
    save.field("holds", "agent");
    save.field("last_ticket", population.last_ticket);
    write_shared_keys(population, save);
    save.add("tree");
    write_tree(library, agent.slot().tree, save);
    save.open_map("agent");
    write_agent(population, agent, save);
    save.close();
    save.close();
    return seal(save.bytes());
}

}  // namespace graft::detail

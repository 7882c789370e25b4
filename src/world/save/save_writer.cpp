#include "world/save/save_writer.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

#include "base/text.hpp"
#include "world/save/agent_row.hpp"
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

/// A visitor for visit_block(), which adds the entries of a row.
class BlockWriter {
public:
    BlockWriter(const Program& program, Packer& row) : program_(program), row_(row) {}

    void key(std::size_t number, const ValueType& type, const void* value, bool is_written) {
        if (is_written) {
            row_.field(label_of(Entry::Key, number), type, value);
        }
    }
    void memory(NodeIndex node, const ObjectOps& ops, const void* object) {
        // A game may change what its own types begin with.
        const Node& owner = program_.nodes[node];
        if (owner.type->origin != Origin::Builtin || !ops.trivial ||
            std::memcmp(object, &program_.layout.image[owner.layout.memory], ops.size) != 0) {
            row_.field(label_of(Entry::Memory, node), ops, object);
        }
    }
    void timer(NodeIndex node, const ObjectOps& ops, const void* object) {
        row_.field(label_of(Entry::Timer, node), ops, object);
    }
    void passed_guard(NodeIndex node) { add_mark(Entry::PassedGuard, node); }
    void running(NodeIndex node, const ObjectOps* ops, const void* state, const Sleep& sleep) {
        if (program_.nodes[node].type->can_sleep) {
            row_.add(label_of(Entry::Sleep, node));
            write_sleep(sleep, row_);
        }
        if (ops != nullptr && ops->has_serialize()) {
            row_.field(label_of(Entry::RunningWithState, node), *ops, state);
        } else {
            add_mark(Entry::Running, node);
        }
    }
    void waiting(NodeIndex node) { add_mark(Entry::Waiting, node); }
    void finished(NodeIndex node, Status status) {
        add_mark(status == Status::Success ? Entry::Succeeded : Entry::Failed, node);
    }

private:
    void add_mark(Entry entry, NodeIndex node) {
        row_.add(label_of(entry, node));
        row_.add_null();
    }

    const Program& program_;
    Packer& row_;
};

void write_extras(const Population& population, Agent agent, Packer& map) {
    map.open_map();
    if (agent.is_paused()) {
        map.field("paused", true);
    }
    if (const Cadence::Beat beat = population.cadence.beat_of(agent); beat.interval > 1) {
        map.field("beat", std::vector{beat.interval, beat.phase});
    }
    if (const Time previous = population.previous_turn_of(agent); previous != population.clock_of(agent)) {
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
    map.close();
}

/// Adds what follows the entity in a row.
void write_agent(const Population& population, Agent agent, FieldNames& names, Packer& row) {
    row.add(header_of(agent.block()).generator);
    row.add((population.now - population.clock_of(agent)).count());
    write_extras(population, agent, row);
    row.use_codes(&names);
    BlockWriter writer{population.program_of(agent), row};
    visit_block(population.program_of(agent), agent.block(), writer);
    row.use_codes(nullptr);
}

/// It refuses whether or not such a node is running, so that the game learns at its very first save.
void require_serializable(const Program& program, Verdict& verdict) {
    for (const Node& node : program.nodes) {
        if (const std::string_view lost = node.type->unsaved_storage(); !lost.empty()) {
            verdict.refuse("the save would lose the " + std::string{lost} + " of " +
                               in_quotes(node.type->name) + ", at " + to_string(node.location()) +
                               "; give it a serialize function, or register the type with .transient()",
                           Error::NotSerializable);
            return;
        }
    }
}

void write_tree(const TreeLibrary& library, TreeIndex tree, Packer& save, Verdict& verdict) {
    require_serializable(*library.program(tree), verdict);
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
                                             Packer& save, Verdict& verdict) {
    std::map<TreeIndex, std::size_t> places;
    save.open_list("trees");
    population.agents.for_each([&](Agent agent) {
        if (places.try_emplace(agent.slot().tree, places.size()).second) {
            write_tree(library, agent.slot().tree, save, verdict);
        }
    });
    save.close();

    save.field("trees_for_globals", files_with_other_globals(library, places));
    return places;
}

}  // namespace

std::vector<std::byte> write_world(const Population& population, const TreeLibrary& library,
                                   const IdOfEntity& id_of, Verdict& verdict) {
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
    const std::map<TreeIndex, std::size_t> tree_places = write_trees(population, library, save, verdict);
    if (verdict.is_refused()) {
        return {};
    }

    FieldNames names;
    save.open_list("slots");
    for (std::uint32_t index = 0; index < population.agents.slot_count(); ++index) {
        const Agent agent = population.agents.at(index);
        save.open_list();
        save.add(agent.slot().generation);
        save.add(population.agents.skipped_generations(index));
        if (agent.block() != nullptr) {
            save.add(tree_places.at(agent.slot().tree));
            save.add(static_cast<std::uint64_t>(id_of(agent.block() + entity_offset)));
            write_agent(population, agent, names, save);
        }
        save.close();
    }
    save.close();
    save.field("field_names", names.all());
    save.close();
    return seal(save.bytes());
}

std::vector<std::byte> write_one_agent(const Population& population, const TreeLibrary& library, Agent agent,
                                       Verdict& verdict) {
    Packer save;
    save.open_map();
    save.field("holds", "agent");
    save.field("clock", population.now.count());
    save.field("last_ticket", population.last_ticket);
    write_shared_keys(population, save);
    save.open_list("trees");
    write_tree(library, agent.slot().tree, save, verdict);
    save.close();
    if (verdict.is_refused()) {
        return {};
    }

    FieldNames names;
    save.open_list("slots");
    save.open_list();
    for (const int unused :
         {1, 0, 0, 0}) {  // The slot and the entity stay behind, and the tree is the first.
        save.add(unused);
    }
    write_agent(population, agent, names, save);
    save.close();
    save.close();
    save.field("field_names", names.all());
    save.close();
    return seal(save.bytes());
}

}  // namespace graft::detail

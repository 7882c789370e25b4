#include "world/save/state_hash.hpp"

#include "types/hashing_archive.hpp"
#include "world/save/agent_view.hpp"

namespace graft::detail {

namespace {

/// A visitor for visit_block().
struct Hasher {
    HashingArchive archive;

    template <class... Numbers>
    void add(Numbers... numbers) {
        archive.add(numbers...);
    }

    void key(const ValueType& type, void* object) { type.ops->serialize(archive, object); }
    void written_mark(bool is_written) { add(is_written); }
    void memory(NodeIndex /*node*/, const ObjectOps& ops, void* object) { ops.serialize(archive, object); }
    void timer(NodeIndex node, const ObjectOps& ops, void* object) { memory(node, ops, object); }
    void passed_guard(NodeIndex node) { add(node); }
    void running(NodeIndex node, const ObjectOps* ops, void* state, const Sleep& sleep) {
        // A load that has yet to tell of a lost request leaves the hash as it was saved.
        add(running_at(node), sleep.wake_time.count(), sleep.ticket != 0, sleep.answer.has_value(),
            sleep.answer.value_or(Status::Failure),
            sleep.cause == WakeCause::Load ? WakeCause::None : sleep.cause);
        if (ops != nullptr && ops->has_serialize()) {
            ops->serialize(archive, state);
        }
    }
    void waiting(NodeIndex node) { add(waiting_at(node)); }
    void finished(NodeIndex node, Status status) { add(status, node); }
};

/// Only written values count, in any order, so loading a tree that no agent runs changes nothing.
std::uint64_t hash_globals(const GlobalTable& globals) {
    std::uint64_t sum = 0;
    for (const KeySlot* global : globals.with_waiting()) {
        if (global->ref.is_written(nullptr)) {
            HashingArchive archive;
            archive.add(name_hash(global->name));
            global->ref.type->ops->serialize(archive, global->ref.global);
            sum += archive.hash();
        }
    }
    return sum;
}

}  // namespace

std::uint64_t hash_state(const Population& population, const GlobalTable& globals) {
    Hasher hasher;
    hasher.add(population.now.count(), population.cadence.ticks());
    hasher.add(hash_globals(globals));
    for (const std::uint32_t index : population.agents.free_slots()) {
        hasher.add(population.agents.stable_id(population.agents.at(index)));
    }
    population.agents.for_each([&](Agent agent) {
        const Program& program = population.program_of(agent);
        const Cadence::Beat beat = population.cadence.beat_of(agent);
        hasher.add(population.agents.stable_id(agent), program.nodes.front().identity.fingerprint,
                   header_of(agent.block()).generator, population.clock_of(agent).count(),
                   population.previous_turn_of(agent).count(), agent.is_paused(), beat.interval, beat.phase,
                   pending_events(agent).size());
        hasher.add(population.cadence.ticks() -
                   Population::interval_changed_at(agent).value_or(population.cadence.ticks()));
        for (Event event : pending_events(agent)) {
            hasher.add(Access::hash(event));
        }
        visit_block(program, agent.block(), hasher);
    });
    return hasher.archive.hash();
}

}  // namespace graft::detail

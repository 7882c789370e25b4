#include "world/save/state_hash.hpp"

#include "types/hashing_archive.hpp"
#include "world/save/agent_view.hpp"

namespace graft::detail {

namespace {

/// Up to four numbers below 65,536 as one, since each step of a hash must wait for the one before.
template <class... Numbers>
    requires(sizeof...(Numbers) <= 4)
constexpr std::uint64_t packed(Numbers... numbers) {
    std::uint64_t word = 0;
    ((word = (word << 16U) | static_cast<std::uint64_t>(numbers)), ...);
    return word;
}

/// A visitor for visit_block().
struct Hasher {
    HashingArchive archive;

    template <class... Numbers>
    void add(Numbers... numbers) {
        archive.add(numbers...);
    }

    void key(std::size_t /*number*/, const ValueType& type, void* object, bool is_written) {
        add(is_written);
        type.ops->serialize(archive, object);
    }
    void memory(NodeIndex /*node*/, const ObjectOps& ops, void* object) { ops.serialize(archive, object); }
    void timer(NodeIndex node, const ObjectOps& ops, void* object) { memory(node, ops, object); }
    void passed_guard(NodeIndex node) { add(node); }
    void running(NodeIndex node, const ObjectOps* ops, void* state, const Sleep& sleep) {
        // A load that has yet to tell of a lost request leaves the hash as it was saved.
        add(running_at(node), sleep.wake_time.count(),
            packed(sleep.ticket != 0, sleep.answer.has_value(), sleep.answer.value_or(Status::Failure),
                   sleep.cause == WakeCause::Load ? WakeCause::None : sleep.cause));
        if (ops != nullptr && ops->has_serialize()) {
            ops->serialize(archive, state);
        }
    }
    void value(const NamedValue& named) {
        add(named.name());
        named.type().ops->serialize(archive, named.data());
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

/// Values and pauses count in any order.
std::uint64_t hash_group(const Group& group, Time now) {
    std::uint64_t sum = 0;
    for (const NamedValue& value : group.values) {
        Hasher hasher;
        hasher.value(value);
        sum += hasher.archive.hash();
    }
    for (const GroupPause& pause : group.pauses) {
        HashingArchive archive;
        archive.add(pause.name, (now - pause.began).count(), pause.length.count());
        sum += archive.hash();
    }
    HashingArchive archive;
    archive.add(group.id, sum);
    for (const Waiter& waiter : group.queue) {
        archive.add(waiter.slot, waiter.place, waiter.is_throttled);
    }
    return archive.hash();
}

void hash_mail(const Mailbox& mail, Hasher& hasher) {
    for (const Letter& letter : mail.letters()) {
        hasher.add(Access::hash(letter.event));
        if (letter.first_seen != never) {
            hasher.add(letter.first_seen.count());
        }
        for (const NamedValue& field : mail.fields_of(letter)) {
            hasher.value(field);
        }
    }
}

void hash_membership(const Population& population, Agent agent, Hasher& hasher) {
    const Group* const group = population.groups.of(agent.index);
    if (group == nullptr) {
        return;
    }
    if (group->id != GroupId::None) {
        hasher.add(group->id);
    } else if (group->has_state()) {
        hasher.add(hash_group(*group, population.now));
    }
    for (const Claim& claim : population.groups.claims(agent.index)) {
        hasher.add(claim.node, claim.place);
    }
}

}  // namespace

std::uint64_t hash_state(const Population& population, const GlobalTable& globals) {
    Hasher hasher;
    hasher.add(population.now.count(), population.cadence.ticks());
    hasher.add(hash_globals(globals));
    population.groups.for_each_named([&](const Group& group) {
        if (group.has_state()) {
            hasher.add(hash_group(group, population.now));
        }
    });
    for (const std::uint32_t index : population.agents.free_slots()) {
        hasher.add(population.agents.stable_id(population.agents.at(index)));
    }
    population.agents.for_each([&](Agent agent) {
        const Program& program = population.program_of(agent);
        const Cadence::Beat beat = population.cadence.beat_of(agent);
        const std::uint64_t ticks = population.cadence.ticks();
        hasher.add(population.agents.stable_id(agent), program.nodes.front().identity.fingerprint,
                   header_of(agent.block()).generator, population.clock_of(agent).count(),
                   population.previous_turn_of(agent).count(),
                   packed(agent.is_paused(), beat.interval, beat.phase), pending_events(agent).size());
        if (const std::uint64_t changed_at = Population::interval_changed_at(agent).value_or(ticks);
            changed_at != ticks) {
            hasher.add(ticks - changed_at);
        }
        if (agent.is_scaled()) {
            const TimeScale scale = population.time_scale_of(agent);
            hasher.add(scale.millionths, scale.fraction);
        }
        hash_mail(pending_events(agent), hasher);
        hash_membership(population, agent, hasher);
        visit_block(program, agent.block(), hasher);
    });
    return hasher.archive.hash();
}

}  // namespace graft::detail

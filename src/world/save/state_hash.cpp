#include "world/save/state_hash.hpp"

#include <bit>
#include <cmath>

#include "base/generator.hpp"
#include "types/basic_archive.hpp"
#include "world/save/agent_view.hpp"

namespace graft::detail {

namespace {

/// An Archive, and a visitor for visit_block().
class Hasher final : public BasicArchive {
public:
    template <class... Numbers>
    void add(Numbers... numbers) {
        ((hash_ = combine(hash_, static_cast<std::uint64_t>(numbers))), ...);
    }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    void key(const ValueType& type, void* object, bool is_written) {
        add(is_written);
        type.ops->serialize(*this, object);
    }
    void memory(NodeIndex /*node*/, const ObjectOps& ops, void* object) { ops.serialize(*this, object); }
    void timer(NodeIndex node, const ObjectOps& ops, void* object) { memory(node, ops, object); }
    void passed_guard(NodeIndex node) { add(node); }
    void running(NodeIndex node, const ObjectOps* ops, void* state, Time wake_time) {
        add(running_at(node), wake_time.count());
        if (ops != nullptr && ops->has_serialize()) {
            ops->serialize(*this, state);
        }
    }
    void waiting(NodeIndex node) { add(waiting_at(node)); }
    void finished(NodeIndex node, Status status) { add(status, node); }

private:
    bool enter_field(std::string_view /*name*/) override { return true; }
    bool is_present(bool current) override {
        add(current);
        return current;
    }
    std::size_t list_size(std::size_t current, bool /*is_fixed*/) override {
        add(current);
        return current;
    }
    void enter_item(std::size_t /*index*/) override {}
    void leave() override {}

    void transfer(bool& flag) override { add(flag); }
    // Processors differ in the sign and payload that they give a NaN.
    void transfer(double& number) override {
        add(std::isnan(number) ? 1 : std::bit_cast<std::uint64_t>(number));
    }
    void transfer(std::string& text) override { add(name_hash(text)); }
    void transfer(Vec3& vector) override {
        for (double* part : {&vector.x, &vector.y, &vector.z}) {
            transfer(*part);
        }
    }
    void transfer(EntityId& entity) override { add(entity); }
    void transfer_signed(std::int64_t& number, std::int64_t /*min*/, std::int64_t /*max*/) override {
        add(number);
    }
    void transfer_unsigned(std::uint64_t& number, std::uint64_t /*max*/) override { add(number); }
    void transfer_choice(std::size_t& index, std::span<const std::string_view> /*names*/) override {
        add(index);
    }

    std::uint64_t hash_ = 0;
};

}  // namespace

std::uint64_t hash_state(const Population& population, const GlobalTable& globals) {
    Hasher hasher;
    hasher.add(population.now.count(), population.cadence.ticks());
    for (const auto& [name, global] : globals) {
        // A global that is not written counts as absent, so loading a tree that no agent runs changes
        // nothing.
        if (global.ref.is_written(nullptr)) {
            hasher.add(name);
            hasher.key(*global.ref.type, global.ref.global, true);
        }
    }
    for (const std::uint32_t index : population.agents.free_slots()) {
        hasher.add(population.agents.at(index).id().bits());
    }
    population.agents.for_each([&](Agent agent) {
        const Program& program = population.program_of(agent);
        const Cadence::Beat beat = population.cadence.beat_of(agent);
        hasher.add(agent.id().bits(), program.nodes.front().identity.fingerprint,
                   header_of(agent.block()).generator, population.clock_of(agent).count(),
                   population.previous_turn_of(agent).count(), agent.is_paused(), beat.interval, beat.phase,
                   pending_events(agent).size());
        for (Event event : pending_events(agent)) {
            hasher.add(Access::hash(event));
        }
        visit_block(program, agent.block(), hasher);
    });
    return hasher.hash();
}

}  // namespace graft::detail

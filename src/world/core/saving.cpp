// Saves, snapshots and hashes. Each needs every agent at rest, so none can be made from a callback.
#include "world/core/world_core.hpp"
#include "world/save/envelope.hpp"
#include "world/save/state_hash.hpp"

namespace graft::detail {

template <class Facts, class Work>
Facts WorldCore::run_refusable(std::string_view call, const Work& work) {
    Facts facts;
    const auto fail = [&](Error error, std::string_view message) {
        facts.error = error;
        facts.message = message;
    };
    if (phase_ != Phase::Idle) {
        fail(Error::Busy, refuse(Error::Busy, call).message());
        return facts;
    }
    run_outermost([&] {
        phase_ = Phase::Rebuilding;
        try {
            work(facts);
        } catch (const SaveError& error) {
            fail(error.error(), error.what());
        } catch (...) {
            fail(Error::Threw, "it stopped at an exception: " + current_exception_text());
        }
        agent_being_loaded_ = {};
        phase_ = Phase::Busy;
        add_tree_pools();
    });
    return facts;
}

Result WorldCore::discard_agents() {
    if (phase_ != Phase::Idle) {
        return refuse(Error::Busy, "discard_agents");
    }
    population_.erase_all();
    return {};
}

SaveResult WorldCore::save(const IdOfEntity& id_of) {
    return Access::make<SaveResult>(run_refusable<SaveFacts>(
        "save", [&](SaveFacts& facts) { facts.bytes = write_world(population_, library_, id_of); }));
}

SaveResult WorldCore::save_agent(AgentId id) {
    return Access::make<SaveResult>(run_refusable<SaveFacts>("save_agent", [&](SaveFacts& facts) {
        const Agent agent = find(id, "save_agent");
        if (!agent) {
            throw SaveError{std::string{Result{Error::StaleAgent}.message()}, Error::StaleAgent};
        }
        facts.bytes = write_one_agent(population_, library_, agent);
    }));
}

LoadSaveResult WorldCore::load_save(std::span<const std::byte> save, const MakeEntity& make_entity,
                                    const LoadSaveOptions& options) {
    return Access::make<LoadSaveResult>(run_refusable<LoadSaveFacts>("load_save", [&](LoadSaveFacts& facts) {
        load_world(save, {population_, library_, ticker_, agent_being_loaded_, entity_size_}, make_entity,
                   options, facts);
    }));
}

LoadSaveResult WorldCore::load_agent(std::span<const std::byte> save, const void* entity,
                                     const LoadSaveOptions& options) {
    return Access::make<LoadSaveResult>(run_refusable<LoadSaveFacts>("load_agent", [&](LoadSaveFacts& facts) {
        load_one_agent(save, {population_, library_, ticker_, agent_being_loaded_, entity_size_}, entity,
                       options, facts);
    }));
}

Result WorldCore::take_snapshot(SnapshotData& snapshot) {
    if (phase_ != Phase::Idle) {
        return refuse(Error::Busy, "take_snapshot");
    }
    try {
        snapshot.take(population_, library_.globals());
    } catch (...) {
        return refuse(Error::Threw, "take_snapshot", {},
                      "copying a value threw: " + current_exception_text());
    }
    return {};
}

Result WorldCore::restore(const SnapshotData& snapshot) {
    if (phase_ != Phase::Idle) {
        return refuse(Error::Busy, "restore");
    }
    if (!snapshot.fits(population_)) {
        return refuse(Error::StaleSnapshot, "restore", {},
                      "the snapshot is empty, of another world, or from before a reload or a load_save");
    }
    snapshot.restore(population_, library_.globals());
    return {};
}

std::uint64_t WorldCore::state_hash() {
    struct Facts {
        Error error = Error::None;
        std::string message;
        std::uint64_t hash = 0;
    };
    return run_refusable<Facts>(
               "state_hash", [&](Facts& facts) { facts.hash = hash_state(population_, library_.globals()); })
        .hash;
}

}  // namespace graft::detail

// Saves, snapshots and hashes. Each needs every agent at rest, so none can be made from a callback.
#include "base/exceptions.hpp"
#include "base/float_mode.hpp"
#include "world/core/world_core.hpp"
#include "world/save/state_hash.hpp"

namespace graft::detail {

template <class Facts, class Work>
Facts WorldCore::run_refusable(std::string_view call, const Work& work) {
    Facts facts;
    const auto fail = [&](Error error, std::string_view message) {
        facts.error = error;
        facts.message = message;
    };
    if (const Result admitted = admit(Call::WhileIdle, call); !admitted) {
        fail(admitted.error(), admitted.message());
        return facts;
    }
    run_outermost([&] {
        const CallGate::Scope saving{world_.gate, Phase::Saving};
        GRAFT_TRY {
            world_.population.broadcasts.deliver_all(world_.population.agents);
            Verdict verdict;
            in_default_float_mode([&] { work(facts, verdict); });
            fail(verdict.error(), verdict.message());
        }
        GRAFT_CATCH(...) {
            if (is_handling_bad_alloc()) {
                // The message is short enough to need no memory.
                fail(Error::OutOfMemory, Result{Error::OutOfMemory}.message());
            } else {
                fail(Error::Threw, "it stopped at an exception: " + current_exception_text());
            }
        }
        agent_being_loaded_ = {};
        world_.ticker.point_at_nobody();
        world_.update_tree_pools();
        mounter_.forget_failures();
    });
    return facts;
}

Result WorldCore::discard_agents() {
    if (const Result admitted = admit(Call::WhileIdle, "discard_agents"); !admitted) {
        return admitted;
    }
    world_.population.erase_all();
    return {};
}

SaveResult WorldCore::save(const IdOfEntity& id_of) {
    return Access::make<SaveResult>(run_refusable<SaveFacts>("save", [&](SaveFacts& facts, Verdict& verdict) {
        facts.bytes = write_world(world_.population, world_.library, id_of, verdict);
    }));
}

SaveResult WorldCore::save_agent(AgentId id) {
    return Access::make<SaveResult>(
        run_refusable<SaveFacts>("save_agent", [&](SaveFacts& facts, Verdict& verdict) {
            const Agent agent = find(id, "save_agent");
            if (!agent) {
                verdict.refuse(std::string{Result{Error::StaleAgent}.message()}, Error::StaleAgent);
                return;
            }
            facts.bytes = write_one_agent(world_.population, world_.library, agent, verdict);
        }));
}

LoadTarget WorldCore::load_target(Verdict& verdict) {
    return {world_.population, world_.library, world_.ticker, agent_being_loaded_, entity_size_, verdict};
}

LoadSaveResult WorldCore::load_save(std::span<const std::byte> save, const MakeEntity& make_entity,
                                    const LoadSaveOptions& options) {
    auto loaded = Access::make<LoadSaveResult>(
        run_refusable<LoadSaveFacts>("load_save", [&](LoadSaveFacts& facts, Verdict& verdict) {
            load_world(save, load_target(verdict), make_entity, options, facts);
        }));
    if (loaded) {
        announce_restoring();
    }
    return loaded;
}

LoadSaveResult WorldCore::load_agent(std::span<const std::byte> save, const void* entity,
                                     const LoadSaveOptions& options) {
    return Access::make<LoadSaveResult>(
        run_refusable<LoadSaveFacts>("load_agent", [&](LoadSaveFacts& facts, Verdict& verdict) {
            load_one_agent(save, load_target(verdict), entity, options, facts);
        }));
}

Result WorldCore::take_snapshot(SnapshotData& snapshot) {
    if (const Result admitted = admit(Call::WhileIdle, "take_snapshot"); !admitted) {
        return admitted;
    }
    GRAFT_TRY {
        world_.population.broadcasts.deliver_all(world_.population.agents);
        snapshot.take(world_.population, world_.library);
    }
    GRAFT_CATCH(...) {
        return refuse(Error::Threw, "take_snapshot", {},
                      "copying a value threw: " + current_exception_text());
    }
    return {};
}

Result WorldCore::restore(const SnapshotData& snapshot) {
    if (const Result admitted = admit(Call::WhileIdle, "restore"); !admitted) {
        return admitted;
    }
    if (!snapshot.fits(world_.population)) {
        return refuse(Error::StaleSnapshot, "restore");
    }
    const SharedKeys current = world_.population.shared_keys;
    snapshot.restore(world_.population, world_.library.globals());
    if (world_.population.shared_keys != current) {
        world_.update_shared_keys(true);
    }
    announce_restoring();
    return {};
}

void WorldCore::announce_restoring() {
    run_outermost([this] {
        world_.observers.notify("Observer::on_restored", [](Observer& observer) { observer.on_restored(); });
    });
}

std::uint64_t WorldCore::state_hash() {
    struct Facts {
        Error error = Error::None;
        std::string message;
        std::uint64_t hash = 0;
    };
    return run_refusable<Facts>("state_hash",
                                [&](Facts& facts, Verdict& /*verdict*/) {
                                    facts.hash = hash_state(world_.population, world_.library.globals());
                                })
        .hash;
}

}  // namespace graft::detail

#include <stdexcept>

#include "arguments.hpp"
#include "base/text.hpp"
#include "reports.hpp"
#include "visit.hpp"

namespace graft::c {
namespace {

graft_error give_save(const WorldCall& call, Loan loan, SaveResult result, graft_bytes& save) {
    if (!result) {
        return fail(code_of(result.error()), result.message());
    }
    Arena arena;
    const std::vector<std::byte>& bytes = arena.keep(std::move(result).bytes());
    save = {bytes.data(), bytes.size()};
    call.loans().lend(loan, std::move(arena));
    return GRAFT_OK;
}

/// The callbacks run in the visit of the call, so they cannot call the world.
LoadSaveOptions convert(const graft_load_save_options& given) {
    LoadSaveOptions options{.has_saved_requests = given.has_saved_requests};
    if (given.remap_entity != nullptr) {
        options.remap_entity = [given](EntityId saved) {
            return EntityId{given.remap_entity(given.user, static_cast<graft_entity>(saved))};
        };
    }
    if (given.remap_tree != nullptr) {
        options.remap_tree = [given](std::string_view saved) {
            const char* const path = given.remap_tree(given.user, std::string{saved}.c_str());
            return std::string{text(path, "the path for " + detail::in_quotes(saved))};
        };
    }
    return options;
}

std::span<const std::byte> bytes_of(const void* save, std::size_t size) {
    return items(static_cast<const std::byte*>(save), size, "the save");
}

graft_error finish_load(const WorldCall& call, const LoadSaveResult& result, const graft_report** report) {
    give_report(result, call.loans(), report);
    return result ? GRAFT_OK : fail(code_of(result.error()), result.message());
}

Snapshot& snapshot_named(const WorldCall& call, graft_snapshot number) {
    call.refuse_from_callback();
    const auto found = call.host().snapshots.find(number);
    if (found == call.host().snapshots.end()) {
        throw Refusal{GRAFT_STALE_SNAPSHOT, "this world has no such snapshot"};
    }
    return found->second;
}

}  // namespace
}  // namespace graft::c

using namespace graft;
using namespace graft::c;

graft_error graft_world_save(graft_world* world, graft_bytes* save) {
    return in_world(world, [&](const WorldCall& call) {
        return give_save(call, Loan::WorldSave, call.world().save(), out(save));
    });
}

graft_error graft_agent_save(graft_world* world, graft_agent agent, graft_bytes* save) {
    return in_world(world, [&](const WorldCall& call) {
        return give_save(call, Loan::AgentSave, call.world().save_agent(AgentId::from_bits(agent)),
                         out(save));
    });
}

graft_error graft_world_load_save(graft_world* world, const void* save, size_t size,
                                  const graft_load_save_options* options, const graft_report** report) {
    return in_world(world, [&](const WorldCall& call) {
        const graft_load_save_options given = sized(options, "the options");
        const auto accept = [&](EntityId entity) {
            const auto id = static_cast<graft_entity>(entity);
            if (given.accept_entity != nullptr && !given.accept_entity(given.user, id)) {
                throw std::runtime_error{"it does not accept the entity " + std::to_string(id)};
            }
            return entity;
        };
        return finish_load(call, call.world().load_save(bytes_of(save, size), accept, convert(given)),
                           report);
    });
}

graft_error graft_world_load_agent(graft_world* world, const void* save, size_t size, graft_entity entity,
                                   const graft_load_save_options* options, graft_agent* agent,
                                   const graft_report** report) {
    return in_world(world, [&](const WorldCall& call) {
        graft_agent& added = out(agent);
        const LoadSaveResult result = call.world().load_agent(bytes_of(save, size), EntityId{entity},
                                                              convert(sized(options, "the options")));
        if (result) {
            added = result.agent().bits();
        }
        return finish_load(call, result, report);
    });
}

graft_error graft_snapshot_take(graft_world* world, graft_snapshot* snapshot) {
    return in_world(world, [&](const WorldCall& call) {
        graft_snapshot& number = out(snapshot);
        if (number != 0) {
            return call.world().take_snapshot(snapshot_named(call, number));
        }
        Snapshot fresh;
        const Result result = call.world().take_snapshot(fresh);
        if (result) {
            number = call.host().snapshots.emplace(next_number(), std::move(fresh)).first->first;
        }
        return result;
    });
}

graft_error graft_snapshot_restore(graft_world* world, graft_snapshot snapshot) {
    return in_world(
        world, [&](const WorldCall& call) { return call.world().restore(snapshot_named(call, snapshot)); });
}

graft_error graft_snapshot_destroy(graft_world* world, graft_snapshot snapshot) {
    return in_world(world, [&](const WorldCall& call) {
        snapshot_named(call, snapshot);
        call.host().snapshots.erase(snapshot);
    });
}

graft_error graft_world_state_hash(graft_world* world, uint64_t* hash) {
    return in_world(world, [&](const WorldCall& call) {
        call.refuse_from_callback();
        out(hash) = call.world().state_hash();
    });
}

#include "world/core/world_core.hpp"

#include <atomic>
#include <utility>

#include "base/generator.hpp"
#include "base/text.hpp"

namespace graft::detail {

namespace {

std::uint32_t next_serial() {
    static std::atomic<std::uint32_t> worlds_made{0};
    return ++worlds_made;
}

}  // namespace

WorldCore::WorldCore(const Catalog& catalog, std::size_t entity_size, bool entity_is_pointer,
                     const WorldOptions& options)
    : serial_(next_serial()),
      log_(options),
      library_(catalog, entity_size, options),
      entity_size_(entity_size),
      on_reload_(options.on_reload),
      ticker_(*this, population_, watches_) {
    population_.entity_is_pointer = entity_is_pointer;
}

TreeId WorldCore::tree_id(TreeIndex index) const {
    return Access::make<TreeId>(index + 1, serial_);
}

Agent WorldCore::find(AgentId id, std::string_view call) {
    const Agent agent = population_.agents.find(id);
    if (!agent) {
        refuse(Error::StaleAgent, call);
    }
    return agent;
}

Agent WorldCore::inspect(AgentId id, std::string_view call) {
    const Agent agent = find(id, call);
    if (agent && !may_inspect(agent)) {
        refuse(
            Error::Busy, call, {},
            phase_ == Phase::Moving ? "" : "in a parallel tick, a callback may look only into its own agent");
        return {};
    }
    return agent;
}

bool WorldCore::may_inspect(Agent agent) const {
    const Job* job = current_job();
    return phase_ == Phase::Parallel ? job != nullptr && job->ticker.block == agent.block()
                                     : phase_ != Phase::Moving;
}

std::optional<TreeIndex> WorldCore::find(TreeId tree, std::string_view call) {
    const TreeIndex index = Access::number(tree) - 1;
    if (index >= population_.tree_pools.size() || tree != tree_id(index)) {
        refuse(Error::UnknownTree, call);
        return std::nullopt;
    }
    return index;
}

Result WorldCore::refuse(Error error, std::string_view call, std::string_view subject,
                         std::string_view detail) {
    const Result result{error};
    const std::uint64_t key =
        combine(combine(name_hash(call), name_hash(subject)), static_cast<std::uint64_t>(error));
    log_fault(LogLevel::Error, key, [&] {
        return std::string{call} + '(' + (subject.empty() ? "" : in_quotes(subject)) +
               ") was refused: " + std::string{detail.empty() ? result.message() : detail};
    });
    return result;
}

Result WorldCore::run_or_defer(AgentId id, std::string_view call, std::function<void(Agent)> work) {
    const Agent agent = find(id, call);
    if (!agent) {
        return Result{Error::StaleAgent};
    }
    if (phase_ == Phase::Idle) {
        run_outermost([&] { work(agent); });
        return {};
    }
    if (is_on_stray_thread()) {
        return Result{Error::Busy};
    }
    defer([this, id, work = std::move(work)] {
        if (const Agent survivor = population_.agents.find(id)) {
            work(survivor);
        }
    });
    return {};
}

void WorldCore::run_deferred() {
    while (ticker_.has_traces() || !deferred_.empty()) {
        if (ticker_.has_traces()) {
            deliver_traces();
            continue;
        }
        const std::function<void()> work = std::move(deferred_.front());
        deferred_.pop_front();
        call_game("a function given to Context::defer", work);
    }
}

}  // namespace graft::detail

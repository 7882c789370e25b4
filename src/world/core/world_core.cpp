#include "world/core/world_core.hpp"

#include <utility>

namespace graft::detail {

WorldCore::WorldCore(Account::Handle account, const Catalog& catalog, std::size_t entity_size,
                     bool entity_is_pointer, const WorldOptions& options)
    : Host(options.profiler),
      account_(std::move(account)),
      world_(*this, catalog, entity_size, options),
      reloader_(world_, mounter_, options.on_reload),
      entity_size_(entity_size) {
    world_.population.entity_is_pointer = entity_is_pointer;
    if (options.hot_reload && !has_poller) {
        world_.reporter.write(LogLevel::Warning,
                              "hot_reload does nothing in this build of Graft; call reload()");
    }
}

Agent WorldCore::find(AgentId id, std::string_view call) {
    const Agent agent = world_.population.agents.find(id);
    if (!agent) {
        refuse(Error::StaleAgent, call);
    }
    return agent;
}

Agent WorldCore::inspect(AgentId id, std::string_view call) {
    const Agent agent = find(id, call);
    if (!agent) {
        return {};
    }
    if (const CallRule rule = rule_for(Call::Inspect, agent); rule.is(CallTiming::Refused)) {
        refuse(Error::Busy, call, {}, rule.refusal);
        return {};
    }
    return agent;
}

Result WorldCore::refuse(Error error, std::string_view call, std::string_view subject,
                         std::string_view detail) {
    const AccountScope in_world{account()};
    return world_.reporter.refuse(error, call, subject, detail);
}

Result WorldCore::run_or_defer(AgentId id, std::string_view call, std::function<void(Agent)> work) {
    const Agent agent = find(id, call);
    if (!agent) {
        return Result{Error::StaleAgent};
    }
    if (rule_for(Call::ChangeAgent).is(CallTiming::Now)) {
        run_outermost([&] { work(agent); });
        return {};
    }
    return run_or_defer([this, id, work = std::move(work)] {
        if (const Agent survivor = world_.population.agents.find(id)) {
            work(survivor);
        }
    });
}

Result WorldCore::run_or_defer(std::function<void()> work) {
    const CallRule rule = rule_for(Call::ChangeAgent);
    if (rule.is(CallTiming::Now)) {
        run_outermost(work);
    } else {
        defer(std::move(work));
    }
    return Result{rule.is(CallTiming::Refused) ? Error::Busy : Error::None};
}

void WorldCore::defer(std::function<void()> work) {
    if (Job* job = world_.jobs.current()) {
        job->deferred.push_back(std::move(work));
    } else if (!rule_for(Call::ChangeAgent).is(CallTiming::Refused)) {
        deferred_.push_back(std::move(work));
    }
}

void WorldCore::run_deferred() {
    const auto has_news = [this] { return world_.ticker.has_traces() || !world_.observed_log.is_empty(); };
    while (has_news() || !deferred_.empty()) {
        if (has_news()) {
            world_.observers.deliver_traces(world_.ticker);
            continue;
        }
        const std::function<void()> work = std::move(deferred_.front());
        deferred_.pop_front();
        world_.reporter.call_game("a function given to Context::defer", work);
    }
    // Any that are left are of agents that were removed first.
    world_.resets.clear();
}

}  // namespace graft::detail

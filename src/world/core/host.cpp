// What callbacks ask of their world. In a parallel tick, most of it waits in the caller's job.
#include <utility>

#include "base/generator.hpp"
#include "base/text.hpp"
#include "world/core/world_core.hpp"

namespace graft::detail {

AgentId WorldCore::agent_of(const Frame& frame) const noexcept {
    return population_.agents.at(header_of(frame.block).slot).id();
}

void WorldCore::report(Execution& run, NodeIndex node, Notice notice, std::string_view text) noexcept {
    const Node& source = run.program->nodes[node];
    const auto describe = [&] {
        const std::string id =
            source.identity.id.empty() ? "" : " (id " + in_quotes(source.identity.id) + ')';
        const AgentId agent = agent_being_loaded_ ? agent_being_loaded_ : agent_of(run);
        return to_string(source.location()) + ": agent " + std::to_string(agent.bits()) + ": " +
               (notice == Notice::Message ? "" : in_quotes(source.type->name) + id + ' ') + std::string{text};
    };
    if (notice != Notice::Message) {
        std::uint64_t key = name_hash(*source.file);
        for (const int part : {source.line, source.column, static_cast<int>(notice)}) {
            key = combine(key, static_cast<std::uint64_t>(part));
        }
        const bool is_error = notice != Notice::DividedByZero && notice != Notice::HookStillRunning;
        log_fault(is_error ? LogLevel::Error : LogLevel::Warning, key, describe);
    } else if (phase_ != Phase::Parallel) {
        log_.write(LogLevel::Info, describe());
    } else if (Job* job = current_job()) {
        job->effects.emplace_back([this, line = describe()] { log_.write(LogLevel::Info, line); });
    }
}

Result WorldCore::send(AgentId id, Event event) {
    const Agent agent = find(id, "send");
    if (!agent) {
        return Result{Error::StaleAgent};
    }
    if (phase_ != Phase::Parallel || may_inspect(agent)) {
        notice_change_to(agent);
        return agent.page->post(agent.lane(), event) ? Result{} : refuse(Error::TooManyEvents, "send");
    }
    Job* const job = current_job();
    if (job == nullptr) {
        return Result{Error::Busy};
    }
    job->effects.emplace_back(Mail{id, event});
    return {};
}

Result WorldCore::broadcast(TreeId tree, Event event) {
    const std::optional<TreeIndex> index = find(tree, "broadcast");
    if (!index) {
        return Result{Error::UnknownTree};
    }
    if (phase_ == Phase::Parallel) {
        Job* const job = current_job();
        if (job == nullptr) {
            return Result{Error::Busy};
        }
        job->effects.emplace_back([this, tree, event] { broadcast(tree, event); });
        return {};
    }
    ticker_.notice_change_to_any();
    Result result;
    population_.agents.for_each([&](Agent agent) {
        if (agent.slot().tree == *index && !agent.page->post(agent.lane(), event)) {
            result = refuse(Error::TooManyEvents, "broadcast");
        }
    });
    return result;
}

void WorldCore::write_global(const KeyRef& key, const void* value) {
    if (phase_ == Phase::Parallel) {
        if (Job* job = current_job()) {
            job->effects.emplace_back(GlobalWrite{key, value});
        }
        return;
    }
    // Sleepers stay asleep when a service writes the same value again. A game's `==` may overlook a change.
    const bool changes = key.type->id.kind == ValueKind::Custom || !key.type->ops->equal(key.global, value);
    key.write(nullptr, value);
    if (changes) {
        ++population_.globals_version;
        ticker_.notice_global_write();
    }
}

void WorldCore::notice_change_to(Agent agent) {
    if (phase_ != Phase::Parallel) {
        ticker_.notice_change_to(agent);
    }
}

void WorldCore::defer(std::function<void()> work) {
    if (phase_ != Phase::Parallel) {
        deferred_.push_back(std::move(work));
    } else if (Job* job = current_job()) {
        job->deferred.push_back(std::move(work));
    }
}

}  // namespace graft::detail

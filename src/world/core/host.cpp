// What callbacks ask of their world. In a parallel tick, most of it waits in the caller's job.
#include <cstring>

#include "world/core/event_delivery.hpp"
#include "world/core/world_core.hpp"

namespace graft::detail {

namespace {

/// Sleepers stay asleep when a service writes the same value again. A game's `==` may overlook a change, and
/// so may that of floats, in a thread that takes subnormal numbers for zero.
bool may_differ(const ValueType& type, const void* left, const void* right) {
    if (type.id.kind == ValueKind::Float || type.id.kind == ValueKind::Vec3) {
        return std::memcmp(left, right, type.ops->size) != 0;
    }
    return type.id.kind == ValueKind::Custom || !type.ops->equal(left, right);
}

}  // namespace

AgentId WorldCore::agent_of(const Frame& frame) const noexcept {
    return world_.population.agents.at(header_of(frame.block).slot).id();
}

void WorldCore::report(Execution& run, NodeIndex node, Notice notice, std::string_view text) noexcept {
    const AgentId agent = agent_being_loaded_ ? agent_being_loaded_ : agent_of(run);
    world_.reporter.report_node(run.program->nodes[node], agent, notice, text);
}

Result WorldCore::send(AgentId id, Event event) {
    const Agent agent = find(id, "send");
    if (!agent) {
        return Result{Error::StaleAgent};
    }
    const CallRule rule = rule_for(Call::Send, agent);
    if (rule.is(CallTiming::Now)) {
        notice_change_to(agent);
        return deliver_event(world_, agent, event);
    }
    if (rule.is(CallTiming::Refused)) {
        return Result{Error::Busy};
    }
    world_.jobs.hold(Mail{id, event});
    return {};
}

Result WorldCore::broadcast(TreeId tree, Event event) {
    const std::optional<TreeIndex> index = find(tree, "broadcast");
    if (!index) {
        return Result{Error::UnknownTree};
    }
    const CallRule rule = rule_for(Call::Publish);
    if (rule.is(CallTiming::Refused)) {
        return Result{Error::Busy};
    }
    if (rule.is(CallTiming::Held)) {
        world_.jobs.hold([this, tree, event] { broadcast(tree, event); });
        return {};
    }
    world_.ticker.notice_change_to_any();
    return deliver_broadcast(world_, *index, event);
}

void WorldCore::write_global(const KeyRef& key, const void* value) {
    if (const CallRule rule = rule_for(Call::Publish); !rule.is(CallTiming::Now)) {
        if (rule.is(CallTiming::Held)) {
            world_.jobs.hold(GlobalWrite{key, value});
        }
        return;
    }
    const bool changes = may_differ(*key.type, key.global, value);
    key.write(nullptr, value);
    if (changes) {
        ++world_.population.globals_version;
        world_.ticker.notice_global_write();
    }
}

void WorldCore::notice_change_to(Agent agent) {
    // A job changes only the agent that it is ticking.
    if (world_.jobs.current() == nullptr) {
        world_.ticker.notice_change_to(agent);
    }
}

}  // namespace graft::detail

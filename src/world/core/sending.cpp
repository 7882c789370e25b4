// The calls that send events: their fields are checked, and they are delivered at once or held.

#include "base/text.hpp"
#include "engine/events/field_resolver.hpp"
#include "world/core/event_delivery.hpp"
#include "world/core/world_core.hpp"

namespace graft::detail {

namespace {

std::string_view call_that_sends_to(Recipient recipient) {
    if (recipient.kind == Recipient::Kind::Group || recipient.kind == Recipient::Kind::OthersInGroup) {
        return "send_to_group";
    }
    return recipient.kind == Recipient::Kind::Tree ? "broadcast" : "send";
}

/// Returns the event as the tree of the recipient declares it, or that of the first member that does.
const EventDeclaration* declaration_for(Recipient recipient, Event event, const Population& population) {
    if (recipient.kind == Recipient::Kind::Tree) {
        return population.tree_pools[static_cast<TreeIndex>(recipient.bits)].program->declaration_of(event);
    }
    if (recipient.kind == Recipient::Kind::Agent) {
        const Agent agent = population.agents.find(AgentId::from_bits(recipient.bits));
        return agent ? population.program_of(agent).declaration_of(event) : nullptr;
    }
    const GroupId group = recipient.kind == Recipient::Kind::Group ? GroupId{recipient.bits} : GroupId::None;
    for (const SlotIndex member : population.groups.members_of(group)) {
        if (const EventDeclaration* declaration =
                population.program_of(population.agents.at(member)).declaration_of(event)) {
            return declaration;
        }
    }
    return nullptr;
}

}  // namespace

Result WorldCore::broadcast(TreeId tree, Event event, EventData data) {
    const std::optional<TreeIndex> index = find(tree, "broadcast");
    return index ? send({Recipient::Kind::Tree, *index}, event, data, nullptr) : Result{Error::UnknownTree};
}

Result WorldCore::send(Recipient recipient, Event event, EventData data, const Program* sender) {
    if (data.fields().empty()) {
        return send(recipient, event, std::span<const NamedValue>{});
    }
    if (rule_for(Call::Publish).is(CallTiming::Refused)) {
        return Result{Error::Busy};
    }
    const EventDeclaration* declaration = sender != nullptr ? sender->declaration_of(event) : nullptr;
    if (declaration == nullptr) {
        declaration = declaration_for(recipient, event, world_.population);
    }
    OutgoingFields fields{world_.current_ticker()};
    FieldFault fault = FieldResolver::check(data, declaration);
    if (fault.error == Error::None) {
        fault = FieldResolver::resolve(data, declaration, world_.library.catalog(), fields.values);
    }
    return fault.error == Error::None
               ? send(recipient, event, fields.values)
               : world_.reporter.refuse(
                     fault.error, call_that_sends_to(recipient), event.name(), fault.reason,
                     recipient.kind == Recipient::Kind::Agent ? AgentId::from_bits(recipient.bits)
                                                              : AgentId{});
}

Result WorldCore::send(Recipient recipient, Event event, std::span<const NamedValue> fields) {
    const bool is_for_one = recipient.kind == Recipient::Kind::Agent;
    const Agent agent = is_for_one ? find(AgentId::from_bits(recipient.bits), "send") : Agent{};
    if (is_for_one && !agent) {
        return Result{Error::StaleAgent};
    }
    const CallRule rule = is_for_one ? rule_for(Call::Send, agent) : rule_for(Call::Publish);
    if (rule.is(CallTiming::Refused)) {
        return Result{Error::Busy};
    }
    if (rule.is(CallTiming::Held)) {
        world_.jobs.hold_mail(recipient, event, fields);
        return {};
    }
    return deliver_event(world_, recipient, event, fields, call_that_sends_to(recipient));
}

}  // namespace graft::detail

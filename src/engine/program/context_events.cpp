// The part of the public Context that reads and sends events.
#include <graft/context.hpp>

#include "base/text.hpp"
#include "engine/program/execution.hpp"
#include "types/catalog.hpp"

namespace graft {

namespace detail {
namespace {

const EventDeclaration::Field* declared_field(const Execution& run, Event event, std::string_view field) {
    const EventDeclaration* const declaration = run.program->declaration_of(event);
    return declaration != nullptr ? declaration->find_field(field) : nullptr;
}

Result send_from(const Op& op, Execution& run, Recipient recipient, Event event, EventData data) {
    const Node& node = run.program->nodes[op.index];
    if (!data.fields().empty()) {
        return run.host->send(recipient, event, data, run.program);
    }
    OutgoingFields fields{run};
    for (const FieldBinding& binding : node.field_bindings) {
        if (binding.key == nullptr) {
            const Scalar value = evaluate(*binding.value, op, run);
            fields.values.emplace_back(binding.field, *binding.value->type,
                                       object_of(value, binding.value->kind()));
        }
    }
    return run.host->send(recipient, event, fields.values);
}

}  // namespace
}  // namespace detail

using detail::Recipient;

std::span<const Event> Context::events() const noexcept {
    detail::Execution& run = detail::execution_of(frame_);
    const std::span<const Event> visible = run.inbox.visible();
    for (const Event& event : visible) {
        run.known_events.add(event);
    }
    return visible;
}

bool Context::has_event(Event event) const noexcept {
    detail::Execution& run = detail::execution_of(frame_);
    run.known_events.add(event);
    return run.inbox.find(detail::Access::hash(event)) != detail::no_event;
}

bool Context::read_event_field(Event event, std::string_view field, const TypeName& type, void* value) const {
    detail::Execution& run = detail::execution_of(frame_);
    const auto* const declared = detail::declared_field(run, event, field);
    const detail::ValueType& real = detail::builtin_type(detail::ValueKind::Float);
    const bool widens = declared != nullptr && declared->type->id.kind == detail::ValueKind::Int &&
                        detail::Catalog::is_named(real, type);
    if (declared == nullptr || !(widens || detail::Catalog::is_named(*declared->type, type))) {
        run.host->report(run, op_.index, detail::Notice::NoSuchField,
                         "read the field " + detail::in_quotes(field) + " of the event " +
                             detail::in_quotes(event.name()) +
                             ", which its tree does not declare with that type");
        return false;
    }
    const detail::EventPlace place = run.inbox.find_readable(event);
    if (place == detail::no_event) {
        return false;
    }
    const detail::ValueType& wanted = widens ? real : *declared->type;
    const auto assign = [&](const void* source) { wanted.ops->assign(value, source); };
    if (const detail::NamedValue* sent = find_named(run.inbox.fields_of(place), detail::name_hash(field))) {
        return use_as(wanted, sent->type(), sent->data(), assign);
    }
    assign(detail::NamedValue{0, wanted, nullptr}.data());
    return true;
}

std::string_view Context::event_field_type(Event event, std::string_view field) const {
    const auto* const declared = detail::declared_field(detail::execution_of(frame_), event, field);
    return declared != nullptr ? declared->type->name : std::string_view{};
}

bool Context::take_event(Event event) {
    detail::Execution& run = detail::execution_of(frame_);
    run.known_events.add(event);
    const detail::EventPlace place = run.inbox.find(detail::Access::hash(event));
    if (place == detail::no_event) {
        return false;
    }
    for (const detail::FieldBinding& binding : detail::node_of(*this).field_bindings) {
        if (binding.key != nullptr) {
            const detail::Scalar value = evaluate(*binding.value, op_, run);
            store(*binding.key, detail::object_of(value, binding.value->kind()), op_, run);
        }
    }
    run.inbox.take(place);
    return true;
}

Result Context::send(AgentId agent, Event event, EventData data) {
    return detail::send_from(op_, detail::execution_of(frame_), {Recipient::Kind::Agent, agent.bits()}, event,
                             data);
}

Result Context::send(EntityId entity, Event event, EventData data) {
    return detail::send_from(op_, detail::execution_of(frame_),
                             {Recipient::Kind::Entity, static_cast<std::uint64_t>(entity)}, event, data);
}

Result Context::send_to_group(Event event, EventData data) {
    return detail::send_from(op_, detail::execution_of(frame_),
                             {Recipient::Kind::OthersInGroup, agent().bits()}, event, data);
}

}  // namespace graft

#include "language/link/event_linker.hpp"

#include <algorithm>
#include <span>
#include <string>
#include <tuple>

#include <graft/detail/name_hash.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/expr/type_checker.hpp"

namespace graft::detail {

const ValueType* find_field_type(const EventDeclaration& event, std::string_view field,
                                 const Location& location, Problems& problems) {
    if (const EventDeclaration::Field* found = event.find_field(field)) {
        return found->type;
    }
    std::vector<std::string_view> known;
    known.reserve(event.fields.size());
    for (const EventDeclaration::Field& each : event.fields) {
        known.emplace_back(each.name);
    }
    problems.error(location, "the event " + in_quotes(event.name) + " has no field " + in_quotes(field) +
                                 (known.empty() ? R"(; declare it in the event's "data")"
                                                : suggest_or_list(field, known)));
    return nullptr;
}

void EventLinker::add_declarations(const SourceTree& file) {
    if (!file.events) {
        return;
    }
    for (const auto& [hash, event] : *file.events) {
        const EventDeclaration& first = tree_.events.try_emplace(hash, event).first->second;
        if (first.fields != event.fields || first.keep != event.keep) {
            problems_.error(event.location,
                            "the event " + in_quotes(event.name) + " has " +
                                (first.keep != event.keep ? R"(another "keep")" : "other fields") + " at " +
                                to_string(first.location) + "; the files of one tree must agree");
        }
        tree_.named_events.try_emplace(hash, event.name);
        tree_.has_kept_events = tree_.has_kept_events || event.keep.has_value();
    }
}

const EventDeclaration* EventLinker::find_declared(JsonRef name, const SourceTree& file) {
    if (!file.events || !name.is_string()) {
        return nullptr;
    }
    if (const auto found = file.events->find(name_hash(name.text())); found != file.events->end()) {
        return &found->second;
    }
    if (!problems_.is_full()) {
        std::vector<std::string_view> known;
        for (const auto& [hash, event] : *file.events) {
            known.emplace_back(event.name);
        }
        const std::string slip = did_you_mean(name.text(), known);
        problems_.error(name.location(),
                        "unknown event " + in_quotes(name.text()) +
                            (slip.empty() ? R"(; declare it in the file's "events")" : slip));
    }
    return nullptr;
}

void EventLinker::add_reader(JsonRef name, NodeIndex reader, const SourceTree& file) {
    if (name.is_string()) {
        find_declared(name, file);
        tree_.named_events.try_emplace(name_hash(name.text()), name.text());
        tree_.event_readers.emplace_back(name_hash(name.text()), reader);
    }
}

void EventLinker::link_node(NodeIndex index, const SourceNode& source, const SourceTree& file,
                            Binder& binder) {
    Node& node = tree_.nodes[index];
    const NodeTraits& traits = node.type->traits;
    const JsonRef params = source.json.find("params");
    if (const JsonRef read = params.find(traits.reads_event);
        !traits.reads_event.empty() && read.is_string()) {
        add_reader(read, index, file);
        events_read_.emplace(index, name_hash(read.text()));
    }
    const JsonRef name = params.find(traits.sends_event.empty() ? traits.reads_event : traits.sends_event);
    const EventDeclaration* const event = find_declared(name, file);
    if (!traits.sends_event.empty() && name.is_string()) {
        tree_.sent_events.insert(name_hash(name.text()));
    }
    if (!traits.has_event_fields || !name.is_string()) {
        return;
    }

    std::vector<const Argument*> fields;
    for (const Argument& argument : source.arguments) {
        if (argument.spec == nullptr) {
            fields.push_back(&argument);
        }
    }
    std::ranges::sort(fields, {}, [](const Argument* argument) { return argument->field.name(); });
    for (const Argument* field : fields) {
        if (event != nullptr) {
            bind_field(node, *event, *field, binder);
        } else if (!file.events && !file.has_lost_keys) {
            problems_.error(field->field.name_location(),
                            in_quotes(node.type->name) + " has no param " + in_quotes(field->field.name()) +
                                R"(; for a field of the event, declare it in the file's "events")");
        }
    }
}

void EventLinker::bind_field(Node& node, const EventDeclaration& event, const Argument& param,
                             Binder& binder) {
    const ValueType* const type =
        find_field_type(event, param.field.name(), param.field.name_location(), problems_);
    if (type == nullptr) {
        return;
    }
    const std::uint64_t field = name_hash(param.field.name());
    if (!node.type->traits.sends_event.empty()) {
        node.field_bindings.push_back({field, binder.term(param, type), nullptr});
    } else if (param.form != Argument::Form::Key) {
        problems_.error(
            param.field.location(),
            in_quotes(param.field.name()) + R"( is written to a key, so it must be { "key": "NAME" })");
    } else if (const KeySlot* key = binder.exact_key(param, nullptr)) {
        const Term& value = tree_.terms.event_field(name_hash(event.name), field, *type);
        ExpressionFault none;
        const Term* const converted = TypeChecker{tree_.terms, none}.convert(value, *key->ref.type);
        if (converted == nullptr) {
            std::ignore = binder.exact_key(param, type);
        }
        node.field_bindings.push_back({field, converted, &key->ref});
    }
}

void EventLinker::add_kept_triggers(NodeIndex predicate, Vector<std::uint64_t>& events) const {
    const Node& node = tree_.nodes[predicate];
    if (!node.is_trigger) {
        return;
    }
    if (const auto read = events_read_.find(predicate); read != events_read_.end()) {
        if (const auto event = tree_.events.find(read->second);
            event != tree_.events.end() && event->second.keep) {
            events.push_back(read->second);
        }
    }
    for (const NodeIndex child : node.children) {
        add_kept_triggers(child, events);
    }
}

void EventLinker::finish() {
    std::ranges::sort(tree_.event_readers);
    if (!tree_.has_kept_events) {
        return;
    }
    for (Node& node : tree_.nodes) {
        if (node.leading_predicates < node.children.size()) {
            for (const NodeIndex predicate : std::span{node.children}.first(node.leading_predicates)) {
                add_kept_triggers(predicate, node.used_events);
            }
        }
    }
}

}  // namespace graft::detail

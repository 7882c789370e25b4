#include "engine/events/field_resolver.hpp"

#include <graft/detail/name_hash.hpp>

#include "base/limits.hpp"
#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/expr/term.hpp"
#include "language/schema/value_json.hpp"

namespace graft::detail {

bool FieldResolver::is_of_type(const EventField& field, const ValueType& type) {
    return field.is_json_ ||
           (field.type_name_.empty() ? field.type_ == type.id : field.type_name_ == type.name);
}

FieldFault FieldResolver::check(EventData data, const EventDeclaration* declaration) {
    if (declaration == nullptr) {
        return {};
    }
    for (const EventField& field : data.fields()) {
        const EventDeclaration::Field* const declared = declaration->find_field(field.name_);
        if (declared == nullptr) {
            std::vector<std::string_view> known;
            known.reserve(declaration->fields.size());
            for (const EventDeclaration::Field& each : declaration->fields) {
                known.emplace_back(each.name);
            }
            return {Error::UnknownKey,
                    "the event has no field " + in_quotes(field.name_) + did_you_mean(field.name_, known)};
        }
        const bool widens =
            declared->type->id.kind == ValueKind::Float && is_of_type(field, builtin_type(ValueKind::Int));
        if (!widens && !is_of_type(field, *declared->type)) {
            return {Error::WrongType,
                    "the field " + in_quotes(field.name_) + " holds " + with_article(declared->type->name)};
        }
    }
    return {};
}

FieldFault FieldResolver::add_value(const EventField& field, const ValueType& type,
                                    Vector<NamedValue>& values) {
    const std::uint64_t name = name_hash(field.name_);
    if (field.is_json_) {
        std::string fault;
        const Value value = parse_literal(field.text_, type, "the field " + in_quotes(field.name_), fault);
        if (!value) {
            return {Error::BadValue, fault};
        }
        values.emplace_back(name, type, value.data());
    } else if (field.type_.kind == ValueKind::String) {
        static_cast<std::string*>(values.emplace_back(name, type, nullptr).data())->assign(field.text_);
    } else {
        values.emplace_back(name, type, object_of(field.value_, field.type_.kind));
    }
    return {};
}

FieldFault FieldResolver::resolve(EventData data, const EventDeclaration* declaration, const Catalog& catalog,
                                  Vector<NamedValue>& values) {
    if (data.fields().size() > limits::event_fields) {
        return {Error::BadValue, "an event has at most 64 fields"};
    }
    for (const EventField& field : data.fields()) {
        const EventDeclaration::Field* const declared =
            declaration != nullptr ? declaration->find_field(field.name_) : nullptr;
        const ValueType* type =
            declared != nullptr && is_of_type(field, *declared->type) ? declared->type : nullptr;
        if (type == nullptr && field.is_json_) {
            return {Error::UnknownKey, "the tree does not declare the field " + in_quotes(field.name_)};
        }
        if (type == nullptr) {
            type = field.type_name_.empty() ? catalog.find_value_type(field.type_)
                                            : catalog.find_value_type(field.type_name_);
        }
        if (type == nullptr) {
            return {Error::WrongType,
                    "the field " + in_quotes(field.name_) + " has a type that is not registered"};
        }
        if (find_named(values, name_hash(field.name_)) != nullptr) {
            return {Error::BadValue, "the field " + in_quotes(field.name_) + " is given twice"};
        }
        if (FieldFault fault = add_value(field, *type, values); fault.error != Error::None) {
            return fault;
        }
    }
    return {};
}

}  // namespace graft::detail

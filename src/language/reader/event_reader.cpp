#include "language/reader/event_reader.hpp"

#include <algorithm>

#include <graft/detail/name_hash.hpp>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "language/reader/key_reader.hpp"

namespace graft::detail {
namespace {

Vector<EventDeclaration::Field> read_event_fields(JsonRef data, const Catalog& catalog, Problems& problems) {
    Vector<EventDeclaration::Field> fields;
    if (data.size() > limits::event_fields) {
        problems.error(data.location(), "this event has more than the limit of 64 fields");
        return fields;
    }
    for (const JsonRef field : data) {
        check_identifier(field, "a field", problems);
        if (!field.is_string()) {
            problems.error(field.location(), "the field " + in_quotes(field.name()) +
                                                 R"( must be given a type, as in "amount": "int")");
        }
        fields.push_back({std::string{field.name()},
                          field.is_string() ? read_type_name(field, catalog, problems) : nullptr});
    }
    std::ranges::sort(fields, {}, &EventDeclaration::Field::name);
    return fields;
}

std::string explain_stray_in_event(std::string_view field) {
    return field == "fields" || field == "params" ? R"(its fields go under "data")" : "";
}

}  // namespace

EventDeclarations read_events(JsonRef events, TreeSchema& schema, Problems& problems) {
    EventDeclarations declarations;
    Validator& validator = schema.validator();
    for (const JsonRef event : events) {
        if (problems.is_full()) {
            break;
        }
        const Subject subject{.name = "the event " + in_quotes(event.name()),
                              .explain_stray = explain_stray_in_event};
        const Fields fields = validator.fields(event, validator.definition("event"), subject, problems);
        declarations[name_hash(event.name())] = {
            std::string{event.name()}, read_event_fields(fields["data"], schema.catalog(), problems),
            fields["keep"] ? std::optional{to_time(fields["keep"].number())} : std::nullopt,
            event.name_location()};
    }
    return declarations;
}

}  // namespace graft::detail

#include "world/save/saved_mail.hpp"

#include <algorithm>

#include "base/clock.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace graft::detail {

void write_mail(const Mailbox& mail, Packer& agent) {
    if (mail.empty()) {
        return;
    }
    agent.open_list("events");
    for (const Letter& letter : mail.letters()) {
        if (letter.field_count == 0 && letter.first_seen == never) {
            agent.add(Access::hash(letter.event));
            continue;
        }
        agent.open_map();
        agent.field("event", Access::hash(letter.event));
        if (letter.first_seen != never) {
            agent.field("first_seen", letter.first_seen.count());
        }
        agent.open_list("fields");
        for (const NamedValue& field : mail.fields_of(letter)) {
            agent.open_list();
            agent.add(field.name());
            agent.add(field.type().name);
            agent.add(field.type(), field.data());
            agent.close();
        }
        agent.close();
        agent.close();
    }
    agent.close();
}

Mailbox read_mail(SavedValue agent, const Catalog& catalog, const ReadRules& rules,
                  const std::function<void(std::string)>& lose) {
    Mailbox mail;
    const SavedValue events = agent.find("events");
    agent.verdict().require(events.json().size() <= limits::visible_events, "a list of events");
    for (const SavedValue saved : events.items()) {
        Event event;
        Access::hash(event) = (saved.json().is_object() ? saved.at("event") : saved).number();
        mail.post(event, {}, saved.find("first_seen") ? saved.find("first_seen").clock() : never);
        for (const SavedValue field : saved.find("fields").items()) {
            const std::string& type_name = field.item(1).text();
            const ValueType* const type = catalog.find_value_type(type_name);
            if (type == nullptr) {
                lose("the game no longer has the type " + in_quotes(type_name));
                continue;
            }
            const NamedValue value{field.item(0).number(), *type, nullptr};
            agent.verdict().require(value.name() != reaction_field || type->id.kind == ValueKind::Int,
                                    "an event");
            if (const auto fault = value_from_json(*type, field.item(2).json(), value.data(), rules)) {
                lose("the saved value " + *fault);
            } else {
                mail.add_field(value);
            }
        }
    }
    return mail;
}

}  // namespace graft::detail

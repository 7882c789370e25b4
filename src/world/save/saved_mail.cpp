#include "world/save/saved_mail.hpp"

#include <algorithm>

#include "base/clock.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "world/save/envelope.hpp"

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

Mailbox read_mail(const Json& agent, const Catalog& catalog, const ReadRules& rules,
                  const std::function<void(std::string)>& lose) {
    Mailbox mail;
    require_sound(list_in(agent, "events").size() <= limits::visible_events, "a list of events");
    for (const Json& saved : list_in(agent, "events")) {
        Event event;
        Access::hash(event) = number_in(saved.is_object() ? saved.at("event") : saved);
        mail.post(event, {}, saved.contains("first_seen") ? clock_in(saved["first_seen"]) : never);
        for (const Json& field : list_in(saved, "fields")) {
            const auto& type_name = field.at(1).get_ref<const std::string&>();
            const ValueType* const type = catalog.find_value_type(type_name);
            if (type == nullptr) {
                lose("the game no longer has the type " + in_quotes(type_name));
                continue;
            }
            const NamedValue value{number_in(field.at(0)), *type, nullptr};
            require_sound(value.name() != reaction_field || type->id.kind == ValueKind::Int, "an event");
            if (const auto fault = value_from_json(*type, field.at(2), value.data(), rules)) {
                lose("the saved value " + *fault);
            } else {
                mail.add_field(value);
            }
        }
    }
    return mail;
}

}  // namespace graft::detail

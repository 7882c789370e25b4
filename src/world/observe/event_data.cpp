#include "world/observe/event_data.hpp"

#include <nlohmann/json.hpp>

#include "base/float_mode.hpp"
#include "language/schema/value_json.hpp"

namespace graft::detail {

std::vector<std::string> describe_event_data(const Inbox& inbox, const LinkedTree& tree) {
    std::vector<std::string> texts(inbox.all().size());
    for (EventPlace place = 0; place < texts.size(); ++place) {
        const EventDeclaration* const declaration = tree.declaration_of(inbox.all()[place]);
        if (declaration == nullptr) {
            continue;
        }
        in_default_float_mode([&] {
            Json data;
            for (const EventDeclaration::Field& field : declaration->fields) {
                if (const NamedValue* sent = find_named(inbox.fields_of(place), name_hash(field.name))) {
                    data[field.name] = value_to_json(sent->type(), sent->data());
                }
            }
            texts[place] = data.is_null() ? "" : to_text(data);
        });
    }
    return texts;
}

}  // namespace graft::detail

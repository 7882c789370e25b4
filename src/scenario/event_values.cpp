#include "scenario/event_values.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/schema/value_json.hpp"

namespace graft::scenario {

namespace {

template <class Named>
std::vector<std::string_view> names_in(const std::vector<Named>& list) {
    std::vector<std::string_view> names(list.size());
    std::ranges::transform(list, names.begin(), &Named::name);
    return names;
}

}  // namespace

EventValues::EventValues(detail::JsonRef event, const Outline& tree, const detail::Catalog& catalog,
                         detail::Problems& problems) {
    const std::string& name = event.find("event").text();
    const auto declared = std::ranges::find(tree.events(), name, &OutlineEvent::name);
    for (const detail::JsonRef given : event.find("data")) {
        if (declared == tree.events().end()) {
            problems.error(event.find("event").location(),
                           "the event " + detail::in_quotes(name) +
                               R"( has "data", but the tree does not declare it in "events")" +
                               detail::did_you_mean(name, names_in(tree.events())));
            return;
        }
        const auto field = std::ranges::find(declared->fields(), given.name(), &OutlineKey::name);
        if (field == declared->fields().end()) {
            problems.error(given.name_location(),
                           "the event " + detail::in_quotes(name) + " has no field " +
                               detail::in_quotes(given.name()) +
                               detail::suggest_or_list(given.name(), names_in(declared->fields())));
            continue;
        }
        const detail::Value& value = values_.emplace_back(*catalog.find_value_type(field->type()));
        if (const auto fault = value_from_json(value.type(), given.json(), value.data())) {
            problems.error(given.location(), detail::in_quotes(given.name()) + ' ' + *fault);
        } else {
            fields_.emplace_back(given.name(), value.type().name, value.data());
        }
    }
}

}  // namespace graft::scenario

// Each struct lists its fields once. The schema, the writer and the reader are visitors of those lists.
#include "language/schema/traits_json.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <type_traits>
#include <utility>

#include "language/schema/schema_parts.hpp"

namespace graft {
namespace detail {
namespace {

using EnumNames = std::span<const std::string_view>;

EnumNames names_for(ChildPolicy /*tag*/) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"unknown", "none", "only", "until_one_fails", "until_one_succeeds", "highest_weight_first",
         "random_order", "one_at_random", "all_must_succeed", "one_must_succeed", "threshold",
         "threshold_after_all"});
    static_assert(names.size() == static_cast<std::size_t>(ChildPolicy::ThresholdAfterAll) + 1);
    return names;
}

EnumNames names_for(ParamIs /*tag*/) {
    static constexpr auto names = std::to_array<std::string_view>({"true", "at_most", "absent", "bound"});
    return names;
}

EnumNames names_for(Decider /*tag*/) {
    static constexpr auto names =
        std::to_array<std::string_view>({"last_child", "last_child_with_same_result", "itself"});
    return names;
}

constexpr std::array all_statuses{Status::Success, Status::Failure, Status::Running};

template <class Struct>
struct TraitFields;

template <>
struct TraitFields<Results> {
    static constexpr const char* name = "results";
    static void visit(const auto& field) {
        field("children", &Results::children, "Which children it ticks, and how their results make one.");
        field("alone", &Results::alone, "What it can return whatever its children do.");
        field("after_success", &Results::after_success, "What it can return once its children succeed.");
        field("after_failure", &Results::after_failure, "What it can return once its children fail.");
        field("after_running", &Results::after_running, "What it can return while its children run.");
        field("retests", &Results::retests, "It ticks its finished children again on every tick.");
        field("keeps_place", &Results::keeps_place, "A new run goes on where the last one stopped.");
        field("waits", &Results::waits, "It is there to take several ticks.");
        field("is_harmless", &Results::is_harmless, "Ticking it again and again does no harm.");
        field("successes", &Results::successes, "The param that says how many children must succeed.");
        field("failures", &Results::failures, "The param that says how many children must fail.");
    }
};

template <>
struct TraitFields<ResultsCase> {
    static constexpr const char* name = "case";
    static void visit(const auto& field) {
        field("param", &ResultsCase::param, "The param that is tested.");
        field("is", &ResultsCase::is, "The test.");
        field("limit", &ResultsCase::limit, "For the test at_most.");
        field("results", &ResultsCase::results, "");
    }
};

template <>
struct TraitFields<Words> {
    static constexpr const char* name = "words";
    static void visit(const auto& field) {
        field("title", &Words::title, "Shown in place of the type's name. {NAME} stands for a param.");
        field("success", &Words::success, "Why it succeeded, when no child decided.");
        field("failure", &Words::failure, "Why it failed, when no child decided.");
        field("choice", &Words::choice, "How it came to the child that runs.");
        field("report", &Words::report, "What the history says when it succeeds.");
        field("next_choice", &Words::next_choice, "The choice, after the children in {failed} have failed.");
        field("waiting", &Words::waiting, "What it is doing while it runs and no child does.");
    }
};

template <>
struct TraitFields<NodeTraits> {
    static constexpr const char* name = "traits";
    static void visit(const auto& field) {
        field("results", &NodeTraits::results, "");
        field("results_if", &NodeTraits::results_if, "The first that fits a node holds in place of results.");
        field("takes_abort", &NodeTraits::takes_abort, R"(It takes "abort": "self".)");
        field("takes_weights", &NodeTraits::takes_weights, "Its children take a weight.");
        field("watches_guards", &NodeTraits::watches_guards,
              "It watches the children that it has passed over.");
        field("runs_one_child", &NodeTraits::runs_one_child, "Starting one child halts any other.");
        field("lets_agent_sleep", &NodeTraits::lets_agent_sleep, "It says when it next needs a tick.");
        field("can_refuse", &NodeTraits::can_refuse, "It says when it would refuse to tick its child.");
        field("is_pure", &NodeTraits::is_pure,
              "It only looks at its params, and may be tested an extra time.");
        field("reads_event", &NodeTraits::reads_event, "The param that names an event to which it reacts.");
        field("sends_event", &NodeTraits::sends_event, "The param that names an event which it sends.");
        field("decided_by", &NodeTraits::decided_by, "Whom the debugger names as the cause of its result.");
        field("words", &NodeTraits::words, "");
        field("has_event_fields", &NodeTraits::has_event_fields,
              "Its other params are the fields of its event.");
        field("commits", &NodeTraits::commits, "While its child runs, no node above it turns away.");
        field("takes_place", &NodeTraits::takes_place, "The param that names the place which it takes.");
        field("group_pause", &NodeTraits::group_pause, "The param that names a pause of its group.");
    }
};

template <class T>
concept HasTraitFields = requires { TraitFields<T>::name; };

template <class T>
Json schema_of_trait(const T& sample) {
    if constexpr (std::is_same_v<T, std::optional<Results>>) {
        return schema_of_trait(Results{});
    } else if constexpr (std::is_same_v<T, std::vector<ResultsCase>>) {
        return schema::with(schema::list_of(schema_of_trait(ResultsCase{})), {{"maxItems", 100}});
    } else if constexpr (HasTraitFields<T>) {
        return schema::ref(TraitFields<T>::name);
    } else if constexpr (std::is_same_v<T, Statuses>) {
        return schema::list_of(schema::choice({"success", "failure", "running"}));
    } else if constexpr (std::is_enum_v<T>) {
        return {{"enum", std::vector(names_for(sample).begin(), names_for(sample).end())}};
    } else {
        return schema::of_type(Json(sample).type_name());
    }
}

template <class Struct>
void define_trait(Json& definitions) {
    Json fields = Json::object();
    TraitFields<Struct>::visit([&](const char* name, auto member, const char* description) {
        fields[name] = schema::described(schema_of_trait(Struct{}.*member), description);
    });
    definitions[TraitFields<Struct>::name] = schema::record(std::move(fields));
}

template <class T>
Json write_trait(const T& value) {
    if constexpr (std::is_same_v<T, std::optional<Results>>) {
        return value ? write_trait(*value) : Json{};
    } else if constexpr (std::is_same_v<T, std::vector<ResultsCase>>) {
        Json list = Json::array();
        for (const ResultsCase& item : value) {
            list.push_back(write_trait(item));
        }
        return list;
    } else if constexpr (HasTraitFields<T>) {
        Json object = Json::object();
        TraitFields<T>::visit([&](const char* name, auto member, const char* /*description*/) {
            if (Json json = write_trait(value.*member); json != write_trait(T{}.*member)) {
                object[name] = std::move(json);
            }
        });
        return object;
    } else if constexpr (std::is_same_v<T, Statuses>) {
        Json list = Json::array();
        for (const Status status : all_statuses) {
            if (value.has(status)) {
                list.push_back(to_string(status));
            }
        }
        return list;
    } else if constexpr (std::is_enum_v<T>) {
        return names_for(value)[static_cast<std::size_t>(value)];
    } else {
        return value;
    }
}

Statuses read_statuses(JsonRef list) {
    Statuses statuses;
    for (const JsonRef name : list) {
        for (const Status status : all_statuses) {
            if (name.text() == to_string(status)) {
                statuses.add(status);
            }
        }
    }
    return statuses;
}

/// `json` has passed the schema of its field.
template <class T>
void read_trait(JsonRef json, T& value, Validator& validator, Problems& problems) {
    if constexpr (std::is_same_v<T, std::optional<Results>>) {
        read_trait(json, value.emplace(), validator, problems);
    } else if constexpr (std::is_same_v<T, std::vector<ResultsCase>>) {
        for (const JsonRef item : json) {
            read_trait(item, value.emplace_back(), validator, problems);
            if (!item.find("param").is_string()) {
                value.pop_back();  // Its error has been reported.
            }
        }
    } else if constexpr (HasTraitFields<T>) {
        const Fields fields = validator.fields(json, validator.definition(TraitFields<T>::name),
                                               {std::string{"a type's "} + TraitFields<T>::name}, problems);
        TraitFields<T>::visit([&](const char* name, auto member, const char* /*description*/) {
            if (fields[name]) {
                read_trait(fields[name], value.*member, validator, problems);
            }
        });
    } else if constexpr (std::is_same_v<T, Statuses>) {
        value = read_statuses(json);
    } else if constexpr (std::is_enum_v<T>) {
        const EnumNames names = names_for(value);
        value = static_cast<T>(std::ranges::find(names, json.text().view()) - names.begin());
    } else {
        value = json.json().get<T>();
    }
}

}  // namespace

Json traits_definitions() {
    Json definitions;
    define_trait<NodeTraits>(definitions);
    define_trait<Results>(definitions);
    define_trait<ResultsCase>(definitions);
    define_trait<Words>(definitions);
    definitions["case"]["required"] = Json::array({"param"});
    return definitions;
}

Json write_traits(const NodeTraits& traits) {
    return write_trait(traits);
}

NodeTraits read_traits(JsonRef json, Validator& validator, Problems& problems) {
    NodeTraits traits;
    read_trait(json, traits, validator, problems);
    return traits;
}

}  // namespace detail

std::string NodeTraits::to_json() const {
    return detail::to_text(detail::write_traits(*this));
}

std::string NodeTraits::read_json(std::string_view json) {
    detail::Problems problems;
    NodeTraits read;
    if (const auto document = detail::Document::parse({}, json, problems)) {
        detail::Validator validator{detail::Json{{"definitions", detail::traits_definitions()}}};
        read = detail::read_traits(document->root(), validator, problems);
    }
    if (problems.has_errors()) {
        return problems.diagnostics()[0].message();
    }
    *this = std::move(read);
    return {};
}

}  // namespace graft

#include "language/reader/node_description.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/exceptions.hpp"
#include "language/reader/argument_reader.hpp"
#include "language/schema/value_json.hpp"
#include "language/source/fingerprint.hpp"
#include "types/mistakes.hpp"

namespace graft::detail {

namespace {

using MemberPlace = WrittenMember::Place;

JsonRef list_field(JsonRef object, std::string_view name) {
    const JsonRef list = object.find(name);
    return list.is_array() ? list : JsonRef{};
}

Time time_or_zero(JsonRef seconds) {
    return seconds.is_number() ? to_time(seconds.number()) : Time{};
}

OutlineArgument outline_of_argument(const Argument& argument) {
    const bool is_literal = argument.form == Argument::Form::Literal;
    return Access::make<OutlineArgument>(ArgumentFacts{
        .name = std::string{argument.field.name()},
        .text = is_literal ? to_text(argument.value.json()) : std::string{argument.value.text().view()},
        .is_key = argument.form == Argument::Form::Key,
        .is_expression = argument.form == Argument::Form::Expression});
}

/// For a weight, and for a param that was refused.
OutlineArgument outline_by_shape(JsonRef field) {
    if (const JsonRef key = field.find("key"); key.is_string()) {
        return outline_of_argument({Argument::Form::Key, field, key});
    }
    if (const JsonRef expression = field.find("expr"); expression.is_string()) {
        return outline_of_argument({Argument::Form::Expression, field, expression});
    }
    return Access::make<OutlineArgument>(ArgumentFacts{
        std::string{field.name()}, field.is_number() ? to_text(field.json()) : field.compact_text()});
}

/// Only its type knows whether a text is a literal, a key or an expression.
std::vector<Argument> accepted_params(JsonRef node, JsonRef params, const NodeType& type,
                                      TreeSchema& schema) {
    Problems reported_before;
    GRAFT_TRY {
        return read_arguments(node, schema.is_stray(params, type) ? JsonRef{} : params, type, {}, schema,
                              reported_before);
    }
    GRAFT_CATCH(...) {
        return {};  // From the code of one of the game's value types.
    }
}

std::vector<OutlineArgument> describe_params(JsonRef node, const NodeType& type, TreeSchema& schema) {
    std::vector<OutlineArgument> described;
    if (const JsonRef params = node.find("params"); params.is_object()) {
        const std::vector<Argument> accepted = accepted_params(node, params, type, schema);
        auto next = accepted.begin();
        for (const JsonRef field : params) {
            const bool is_accepted = next != accepted.end() && next->field == field;
            described.push_back(is_accepted ? outline_of_argument(*next++) : outline_by_shape(field));
        }
    }
    return described;
}

NodeKind kind_by_shape(JsonRef node) {
    if (node.find("children") || node.find("states")) {
        return NodeKind::Composite;
    }
    return node.find("child") ? NodeKind::Decorator : NodeKind::Action;
}

WrittenNode describe_own_fields(const WrittenMember& member, const NodeType& type, TreeSchema& schema) {
    const JsonRef json = member.json;
    WrittenNode facts;
    facts.is_registered = type.origin != Origin::Assumed;
    facts.is_builtin = type.origin == Origin::Builtin;
    facts.is_state = member.place == MemberPlace::State;
    facts.is_disabled = member.is_disabled;
    facts.type = facts.is_registered ? type.name : json.find("type").text().view();
    facts.kind =
        facts.is_registered || member.place == MemberPlace::Service ? type.kind : kind_by_shape(json);
    facts.id = json.find("id").text();
    facts.comment = json.find("comment").text();
    facts.editor = json.find("editor").compact_text();
    facts.location = json.location();
    facts.range = json.range();
    facts.abort = json.find("abort").is_string() ? json.find("abort").text() : "none";
    if (facts.is_state) {
        facts.label = json.find("name").text();
        facts.is_final = json.find("final").is_true();
        return facts;
    }
    if (member.place == MemberPlace::InState) {
        facts.label = json.name();
    }
    facts.params = describe_params(json, type, schema);
    if (const JsonRef weight = json.find("weight")) {
        facts.weight = std::make_shared<const OutlineArgument>(outline_by_shape(weight));
    }
    facts.is_forced = json.find("force").is_true();
    facts.runs_on_start = json.find("on_start").is_true();
    facts.subtree_key = json.find("tree").find("key").text();
    facts.subtree = json.find("tree").text();
    facts.interval = time_or_zero(json.find("interval"));
    facts.jitter = time_or_zero(json.find("jitter"));
    return facts;
}

std::shared_ptr<const WrittenTransition> describe_triggers(JsonRef json) {
    auto facts = std::make_shared<WrittenTransition>();
    facts->target_name = json.find("to").text();
    if (const std::string& finish = json.find("finish").text(); finish == "success" || finish == "failure") {
        facts->finish = finish == "success" ? Status::Success : Status::Failure;
    }
    facts->event = json.find("event").text();
    facts->on = json.find("on").text();
    if (const JsonRef after = json.find("after"); after.is_number()) {
        facts->after = to_time(after.number());
    }
    if (const JsonRef length = json.find("for"); length.is_number()) {
        facts->held_for = to_time(length.number());
    }
    facts->goes_back = json.find("back").is_true();
    facts->is_forced = json.find("force").is_true();
    facts->when_expression = json.find("when").text();
    facts->comment = json.find("comment").text();
    facts->editor = json.find("editor").compact_text();
    facts->location = json.location();
    facts->range = json.range();
    return facts;
}

void add_member(JsonRef json, MemberPlace place, bool can_be_disabled, NodeDescription& owner) {
    if (json.is_object()) {
        owner.members.push_back({json, place, can_be_disabled && is_disabled(json)});
    }
}

class MachineDescriber {
public:
    MachineDescriber(JsonRef json, std::size_t most_transitions, NodeDescription& machine)
        : json_(json), most_transitions_(most_transitions), machine_(machine) {}

    void run() {
        const JsonRef states = list_field(json_, "states");
        for (const JsonRef state : states) {
            add_member(state, MemberPlace::State, false, machine_);
            if (const JsonRef name = state.find("name"); name.is_string()) {
                states_.try_emplace(name.text(), state);
            }
        }
        add_transitions({});
        for (const JsonRef state : states) {
            add_transitions(state);
        }
    }

private:
    [[nodiscard]] JsonRef state_named(JsonRef name) const {
        const auto found = name.is_string() ? states_.find(name.text()) : states_.end();
        return found != states_.end() ? found->second : JsonRef{};
    }

    void add_transitions(JsonRef state) {
        for (const JsonRef json : list_field(state ? state : json_, "transitions")) {
            if (!json.is_object() || machine_.transitions.size() > most_transitions_) {
                continue;
            }
            TransitionDescription transition{
                describe_triggers(json), state,           state_named(json.find("to")),
                json.find("when"),       json.find("do"), {}};
            for (const JsonRef name : list_field(json, "except")) {
                transition.except.push_back(state_named(name));
            }
            add_member(transition.predicate, MemberPlace::Child, false, machine_);
            add_member(transition.action, MemberPlace::Child, false, machine_);
            machine_.transitions.push_back(std::move(transition));
        }
    }

    JsonRef json_;
    std::size_t most_transitions_;
    NodeDescription& machine_;
    std::unordered_map<std::string_view, JsonRef> states_;
};

}  // namespace

const NodeType& likely_type(const WrittenMember& member, const Catalog& catalog) {
    if (member.place == MemberPlace::State) {
        return catalog.state_type();
    }
    const bool is_service = member.place == MemberPlace::Service;
    const std::string& name = member.json.find("type").text();
    const NodeType* type = is_service ? catalog.find_service(name) : catalog.find_node(name);
    if (type != nullptr && mistakes_in(*type, catalog).empty()) {
        return *type;
    }
    return is_service ? assumed_service() : assumed_leaf();
}

TypeFacts describe_type(const NodeType& type, const Catalog& catalog) {
    TypeFacts facts{type.description, type.traits, {}};
    for (const ParamDefinition& param : type.params) {
        if (param.default_value == nullptr) {
            continue;
        }
        GRAFT_TRY {
            const Json value = value_to_json(*catalog.type_of(param), param.default_value);
            facts.defaults.push_back(
                Access::make<OutlineArgument>(ArgumentFacts{param.name, to_text(value)}));
        }
        GRAFT_CATCH(...) {
            continue;  // One of the game's value types refuses to write this value.
        }
    }
    return facts;
}

NodeDescription describe_node(const WrittenMember& member, const NodeType& type,
                              std::shared_ptr<const TypeFacts> of_type, std::size_t most_transitions,
                              TreeSchema& schema) {
    const JsonRef json = member.json;
    WrittenNode facts = describe_own_fields(member, type, schema);
    facts.of_type = std::move(of_type);
    NodeDescription description;
    if (facts.is_state) {
        for (const char* field : {"enter", "child", "exit"}) {
            add_member(json.find(field), MemberPlace::InState, false, description);
        }
    } else {
        for (const JsonRef service : list_field(json, "services")) {
            add_member(service, MemberPlace::Service, true, description);
        }
        for (const JsonRef child : list_field(json, "children")) {
            add_member(child, MemberPlace::Child, true, description);
        }
        add_member(json.find("child"), MemberPlace::Child, false, description);
        facts.is_machine = type.structure == Structure::Machine || list_field(json, "states");
    }
    if (facts.is_machine) {
        MachineDescriber{json, most_transitions, description}.run();
    }
    description.written = std::make_shared<const WrittenNode>(std::move(facts));
    return description;
}

}  // namespace graft::detail

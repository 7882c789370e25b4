#include <algorithm>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/reader/key_reader.hpp"
#include "language/reader/node_reader.hpp"

namespace graft::detail {

namespace {

/// Reports the fields of a transition that are missing, or that do not go together.
void check_combination(JsonRef json, const Fields& fields, Problems& problems) {
    const bool is_sound = json.is_object() && fields.size() == json.size();
    const int targets =
        (json.find("to") ? 1 : 0) + (json.find("finish") ? 1 : 0) + (json.find("back").is_true() ? 1 : 0);
    if (targets > 1) {
        problems.error(json.location(), R"(a transition has only one of "to", "finish" and "back")");
    } else if (is_sound && targets == 0 && !(fields["event"] && fields["do"])) {
        problems.error(json.location(),
                       R"(a transition needs "to", "finish" or "back"; or else "event" and "do")");
    }
    const bool has_other_trigger = fields["event"] || fields["on"] || fields["after"];
    if (is_sound && fields["for"] && (has_other_trigger || !fields["when"])) {
        problems.error(
            fields["for"].name_location(),
            R"("for" goes with "when", and with no other trigger; for the time in a state, use "after")");
    } else if (is_sound && !has_other_trigger && !fields["when"]) {
        problems.error(json.location(), R"(a transition needs a trigger: "event", "on", "after" or "when")");
    }
}

}  // namespace

void NodeReader::read_machine(const Fields& fields, std::size_t depth, SourceNode& machine) {
    StateIndexes indexes;
    std::vector<JsonRef> transitions_of_states;
    machine.children.reserve(count_members(fields["states"]));
    for (const JsonRef json : fields["states"]) {
        if (has_stopped()) {
            return;
        }
        const Fields state = read_state(json, depth, machine.children.emplace_back());
        if (const JsonRef name = state["name"]; !name) {
            indexes.is_complete = false;
        } else if (indexes.by_name.try_emplace(name.text(), machine.children.size() - 1).second) {
            indexes.names.emplace_back(name.text());
        } else {
            problems_.error(name.location(),
                            "duplicate state " + in_quotes(name.text()) + " in this machine");
        }
        transitions_of_states.push_back(state["transitions"]);
    }
    machine.transitions = read_transitions(fields["transitions"], {}, indexes, depth, machine);
    for (std::size_t index = 0; index < transitions_of_states.size(); ++index) {
        const std::string name = machine.children[index].identity.label;
        auto transitions = read_transitions(transitions_of_states[index], name, indexes, depth, machine);
        machine.children[index].transitions = std::move(transitions);
        finish(machine.children[index]);
    }
}

Fields NodeReader::read_state(JsonRef json, std::size_t depth, SourceNode& state) {
    const Subject subject{.name = "a state", .explain_stray = [](std::string_view field) -> std::string {
                              return field == "type" || field == "children" ? R"(its node goes under "child")"
                                                                            : "";
                          }};
    Fields fields = validator_.fields(json, validator_.definition("state"), subject, problems_);
    locate(json, state);
    state.type = &schema_.catalog().state_type();
    state.identity.label = fields.text("name");
    state.identity.former_names = read_former_names(fields["was"]);
    state.is_final = fields["final"].is_true();
    for (const char* field : {"enter", "child", "exit"}) {
        if (fields[field]) {
            read_only_node(fields[field], depth, state.children.emplace_back());
        }
    }
    return fields;
}

std::vector<SourceTransition> NodeReader::read_transitions(JsonRef list, std::string_view owner,
                                                           const StateIndexes& states, std::size_t depth,
                                                           SourceNode& machine) {
    const JsonRef schema = validator_.definition(owner.empty() ? "machineTransition" : "transition");
    const Subject subject{.name = "a transition", .explain_stray = [](std::string_view field) -> std::string {
                              return field == "except" ? "only the machine's own transitions have one" : "";
                          }};
    std::vector<SourceTransition> transitions;
    for (const JsonRef json : list) {
        if (has_stopped()) {
            break;
        }
        const Fields fields = validator_.fields(json, schema, subject, problems_);
        SourceTransition transition{read_rule(json, fields, states), {}, json};
        if (const JsonRef when = fields["when"]; when.is_string()) {
            transition.when = when;
        } else if (when) {
            transition.rule.when_child = machine.children.size();
            SourceNode& predicate = machine.children.emplace_back();
            predicate.identity.label = std::string{owner} + "/when/" + std::to_string(transitions.size());
            read_node(when, Place::Only, depth, predicate);
        }
        if (const JsonRef action = fields["do"]) {
            transition.rule.action_child = machine.children.size();
            SourceNode& node = machine.children.emplace_back();
            node.identity.label = std::string{owner} + "/do/" + std::to_string(transitions.size());
            read_node(action, Place::Only, depth, node);
        }
        count_parts(json, parts_of(transition));
        transitions.push_back(std::move(transition));
    }
    return transitions;
}

TransitionRule NodeReader::read_rule(JsonRef json, const Fields& fields, const StateIndexes& states) {
    check_combination(json, fields, problems_);
    TransitionRule rule;
    rule.is_forced = fields["force"].is_true();
    if (fields["event"]) {
        rule.event = Event{fields["event"].text()};
    }
    const std::string& on = fields.text("on");
    rule.on_success = on == "success" || on == "done";
    rule.on_failure = on == "failure" || on == "done";
    if (fields["after"]) {
        rule.after = to_time(fields["after"].number());
    }
    if (fields["for"]) {
        rule.held_for = to_time(fields["for"].number());
    }
    for (const JsonRef name : fields["except"]) {
        rule.except.push_back(find_state(name, states));
    }
    std::ranges::sort(rule.except);
    if (fields["to"]) {
        rule.goal = Goal::State;
        rule.target = find_state(fields["to"], states);
    } else if (fields["finish"]) {
        rule.goal = fields["finish"].text() == "success" ? Goal::Success : Goal::Failure;
    } else if (fields["back"].is_true()) {
        rule.goal = Goal::Back;
    }
    return rule;
}

std::size_t NodeReader::find_state(JsonRef name, const StateIndexes& states) {
    if (const auto found = states.by_name.find(name.text()); found != states.by_name.end()) {
        return found->second;
    }
    if (states.is_complete && !problems_.is_full()) {
        problems_.error(name.location(), "this machine has no state " + in_quotes(name.text()) +
                                             suggest_or_list(name.text(), states.names));
    }
    return 0;
}

}  // namespace graft::detail

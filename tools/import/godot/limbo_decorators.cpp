// LimboAI's decorators and subtrees.
#include <algorithm>
#include <set>
#include <utility>

#include "base/known.hpp"
#include "base/text.hpp"
#include "import/godot/limbo_converter.hpp"
#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

Node set_flag(const Operand& key, bool value) {
    return set_node(key.text, {"", Argument::Form::Json, value ? "true" : "false"});
}

Node set_to(const Operand& key, std::string expression) {
    return set_node(key.text, {"", Argument::Form::Expression, std::move(expression)});
}

Argument alias(Ledger& ledger, KeyId inner, KeyId outer) {
    ledger.keys.join(inner, outer);
    return {ledger.keys.name(inner), Argument::Form::Key, ledger.keys.name(outer)};
}

}  // namespace

Node LimboConverter::plain_decorator(Task task) {
    const std::string& type = task.element.type;
    Node child = only_child(task.element);
    if (type == "BTDecorator") {
        Node holder = composite("MemSequence", list_of(std::move(child)));
        holder.comment = "A decorator that does nothing";
        return holder;
    }
    Node node = decorator(type == "BTInvert" ? "Inverter" : type.substr(2), std::move(child));
    return type == "BTRepeatUntilFailure" ? never_failing(std::move(node)) : node;
}

Node LimboConverter::forced(Task task) {
    const bool succeeds = task.element.type == "BTAlwaysSucceed";
    if (std::ranges::all_of(task.element.children, &Element::is_disabled)) {
        return beside_idle_children(task.element, always(succeeds ? Status::Success : Status::Failure));
    }
    return decorator(succeeds ? "ForceSuccess" : "ForceFailure", only_child(task.element));
}

Node LimboConverter::repeat(Task task) {
    const Arguments count{whole_argument("count", std::max(task.properties.whole("times", 1), 1LL))};
    const bool aborts = task.properties.flag("abort_on_failure");
    if (task.properties.flag("forever")) {
        return decorator("Repeat", only_child(task.element));
    }
    Node loop = decorator(aborts ? "RepeatUntilFailure" : "Repeat", only_child(task.element), count);
    return aborts ? loop : never_failing(std::move(loop));
}

Node LimboConverter::run_limit(Task task) {
    const long long limit = task.properties.whole("run_limit", 1);
    const std::string counts = task.properties.choice("count_policy", {"successes", "failures", "finishes"});
    Node child = only_child(task.element);
    if (limit < 1) {
        return never_ticking(std::move(child), Status::Failure);
    }
    return decorator("LimitRuns", std::move(child),
                     {whole_argument("count", limit), text_argument("counts", counts)});
}

Node LimboConverter::timed(Task task) {
    if (task.element.type == "BTDelay") {
        Node delay = wait_node(rounded_seconds(task.properties.number("seconds", 1) + microsecond));
        return composite("MemSequence", list_of(std::move(delay), only_child(task.element)));
    }
    const Arguments params{seconds_argument(task.properties.number("time_limit", 5)),
                           flag_argument("last_tick")};
    return decorator("LimitTime", only_child(task.element), params);
}

Node LimboConverter::probability(Task task) {
    Node draw = check_node("random(0, 1) < " + json_number(task.properties.number("run_chance", 0.5)));
    return composite("MemSequence", list_of(std::move(draw), only_child(task.element)));
}

/// A pause that other tasks can see, or that begins before the first tick, is kept in keys.
Node LimboConverter::cooldown(Task task) {
    const Element& element = task.element;
    const Argument seconds = seconds_argument(task.properties.number("duration", 10));
    const bool follows_failure = task.properties.flag("trigger_on_failure");
    const bool starts_paused = task.properties.flag("start_cooled");
    std::string name = task.properties.text("cooldown_state_var");
    if (task.properties.flag("process_pause")) {
        report.differs(element, "its pause goes on while the game is paused; here it stands still");
    }
    if (name.empty() && !starts_paused) {
        return decorator("Cooldown", only_child(element),
                         {seconds, text_argument("begins", follows_failure ? "finish" : "success")});
    }
    name = name.empty() ? "cooldown_" + std::to_string(cooldown_variables_.size() + 1) : name;
    const Operand is_paused = variables.own(name, "bool", "false");
    const Operand end = variables.own(name + "_end", "float");
    if (variables.ledger().written.contains(detail::known(is_paused.key))) {
        report.differs(element, "a task that makes " + detail::in_quotes(name) +
                                    " true stops it for good there, and not at all here");
    }
    if (variables.ledger().keys.is_called(variables.tree())) {
        report.differs(element, "it is in a subtree, so its pause begins and ends only while that is ticked");
    }
    const auto pause = [&] {
        return list_of(set_flag(is_paused, true), set_to(end, "now() + " + seconds.text));
    };
    if (starts_paused) {
        set_up.push_back(composite("MemSequence", pause()));
    }
    if (cooldown_variables_.insert(name).second) {
        services.push_back(set_to(is_paused, is_paused.text + " && now() < " + end.text));
    }
    std::vector<Node> branches = list_of(only_child(element), composite("MemSequence", pause()));
    if (follows_failure) {
        branches.push_back(decorator("ForceFailure", composite("MemSequence", pause())));
    }
    Node node = composite(
        "Sequence", list_of(check_node('!' + is_paused.text), composite("IfElse", std::move(branches))));
    node.comment = "A cooldown of " + seconds.text + " seconds";
    return node;
}

Node LimboConverter::for_each(Task task) {
    const std::string list_name = task.properties.text("array_var");
    const std::string item_name = task.properties.text("save_var");
    if (list_name.empty() || item_name.empty()) {
        return beside_idle_children(task.element, unfinished(task.element, task.properties, "variables"));
    }
    Operand list = variables.variable(list_name);
    Operand item = variables.written(item_name);
    // Until something says more, the items are strings, as any key is.
    const bool is_known = !item.type.empty() && item.type != "string" && !item.type.ends_with("[]");
    variables.expect(list, is_known ? item.type + "[]" : "string[]",
                     is_known ? Evidence::Value : Evidence::None);
    if (list.type.ends_with("[]") && list.type != "string[]") {
        variables.expect(item, list.type.substr(0, list.type.size() - 2), Evidence::Declared);
    }
    if (variables.final_type(list) != variables.final_type(item) + "[]") {
        throw Unconvertible{detail::in_quotes(list_name) + " is not a list of what " +
                            detail::in_quotes(item_name) + " holds"};
    }
    report.differs(task.element,
                   "if the array changes on the way, theirs follows it; ForEach goes through a copy");
    return decorator("ForEach", only_child(task.element),
                     {{"list", Argument::Form::Key, list.text}, {"item", Argument::Form::Key, item.text}});
}

Node LimboConverter::subtree(Task task) {
    const Element& element = task.element;
    if (!element.callee) {
        return unfinished(element, task.properties, "subtree");
    }
    Ledger& ledger = variables.ledger();
    Variables inner{ledger, *element.callee};
    Arguments params;
    for (const Attribute* mapping : task.properties.take_with_prefix("mapping/")) {
        const std::string name = mapping->name.substr(mapping->name.find('/') + 1);
        task.properties.take("var/" + name);
        const KeyId key = detail::known(inner.variable(name).key);
        ledger.mapped.insert(key);
        params.push_back(alias(ledger, key, detail::known(variables.variable(mapping->value).key)));
    }
    for (const Attribute* given : task.properties.take_with_prefix("var/")) {
        Operand key = inner.variable(given->name.substr(given->name.find('/') + 1));
        const std::optional<Literal> value = literal_of(Value{given->value});
        inner.expect(key, given->type);
        if (!value || !value->fits(inner.final_type(key))) {
            report.differs(element, "its " + detail::in_quotes(key.text) +
                                        " keeps its default, since it cannot hold " +
                                        detail::in_quotes(given->value));
            continue;
        }
        if (ledger.written.contains(detail::known(key.key))) {
            report.differs(element, "its " + detail::in_quotes(key.text) +
                                        " is given its value at each start here, and only once there");
        }
        params.push_back({key.text, Argument::Form::Json, value->json});
    }
    share_free_variables(element, params);
    ledger.budget.spend_text(element.location,
                             ledger.keys.entries_of(*element.callee).size() * sizeof(Argument));
    return subtree_node(trees[*element.callee], std::move(params));
}

/// A subtree reads its caller's variables, unless it declares or has written one of that name.
void LimboConverter::share_free_variables(const Element& element, Arguments& params) {
    Ledger& ledger = variables.ledger();
    std::set<std::string> given;
    for (const Argument& param : params) {
        given.insert(param.name);
    }
    for (const KeyId inner : ledger.keys.entries_of(detail::known(element.callee))) {
        const std::string name = ledger.keys.source_name(inner);
        const bool is_written = ledger.written.contains(inner);
        if (ledger.own.contains(inner) || given.contains(ledger.keys.name(inner)) ||
            (is_written && !ledger.keys.has_entry(variables.tree(), name))) {
            continue;
        }
        if (is_written || ledger.named_to_scripts.contains(inner)) {
            report.differs(element, "any write to " + detail::in_quotes(name) +
                                        " stays within its scope there, and reaches the caller's key here");
        }
        params.push_back(alias(ledger, inner, ledger.keys.entry(variables.tree(), name)));
    }
}

}  // namespace graft::importer::godot

// Their decorators and simple leaves.
#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "import/btcpp/ports.hpp"
#include "import/btcpp/tree_converter.hpp"
#include "import/literals.hpp"

namespace graft::importer::btcpp {

Converted TreeConverter::constant(Task task) {
    return {always(task.element.type == "AlwaysSuccess" ? Status::Success : Status::Failure)};
}

Converted TreeConverter::inverter(Task task) {
    Converted child = only_child({task.element, opposite(task.skip_as)});
    return {decorator("Inverter", std::move(child.node)), child.skips};
}

Converted TreeConverter::force(Task task) {
    const Status forced = task.element.type == "ForceSuccess" ? Status::Success : Status::Failure;
    Converted child = only_child({task.element, Status::Failure});
    return skipped_as(task, decorator(task.element.type, std::move(child.node)), child.skips, forced);
}

Converted TreeConverter::keep_running(Task task) {
    return {decorator("RepeatUntilFailure", only_child({task.element, Status::Success}).node)};
}

Converted TreeConverter::loop(Task task) {
    const Element& element = task.element;
    const bool is_repeat = element.type == "Repeat";
    const Status goes_round = is_repeat ? Status::Success : Status::Failure;
    const std::string type = is_repeat ? "RepeatUntilFailure" : "RepeatUntilSuccess";
    Argument count = port_value(element, operand(element, is_repeat ? "num_cycles" : "num_attempts"), "int");
    count.name = "count";
    const bool is_bound = count.form != Argument::Form::Json;
    const bool is_single = !is_bound && count.text == "1";
    const bool is_endless = !is_bound && count.text == "-1";

    Converted child = only_child(task);
    if (!is_bound && !is_endless && parse_int(count.text).value_or(0) < 1) {
        return {never_ticking(std::move(child.node), goes_round)};
    }
    if (is_bound) {
        report_.differs(element,
                        "its count is read once, when it starts, and a value below 1 counts as 1; there, -1 "
                        "is no limit and 0 is never");
    }
    const Outcomes outcomes = child.node.outcomes;
    if (!is_single && outcomes.can_end_with(goes_round) && (outcomes.runs || is_old_)) {
        report_.differs(element, std::string{is_old_ ? "version 3 starts the child"
                                                     : "after a child that was running, theirs starts it"} +
                                     " again within the same tick; " + type + " starts it on the next");
    }
    if (!is_single && child.skips && task.skip_as == goes_round) {
        report_.differs(element,
                        "theirs ends when its child is skipped; here that counts as a turn of the loop");
    }
    return {decorator(type, std::move(child.node), is_endless ? Arguments{} : Arguments{count}), child.skips};
}

/// Theirs finds the queue empty a tick after the last item.
Converted TreeConverter::queue_loop(Task task) {
    const Element& element = task.element;
    const Expression queue = operand(element, "queue");
    const Expression item = operand(element, "value");
    if (queue.kind == Expression::Kind::Name) {
        throw Unconvertible{"it empties the queue in an entry, which no built-in does"};
    }
    if (item.kind != Expression::Kind::Name) {
        throw Unconvertible{R"(its "value" names no entry)"};
    }
    static const std::map<std::string_view, std::string> item_types{
        {"LoopBool", "bool"}, {"LoopInt", "int"}, {"LoopDouble", "float"}, {"LoopString", "string"}};
    const KeyTable::Id key = keys_.entry(tree_, item.text);
    keys_.offer(key, item_types.at(element.type), Evidence::Declared);
    keys_.note_written(key);
    std::string items;
    for (std::string_view rest = queue.text; !rest.empty();) {
        const std::string_view text = rest.substr(0, rest.find(';'));
        const std::optional<std::string> literal = literal_as(text, keys_.type(key));
        if (!literal) {
            throw Unconvertible{detail::in_quotes(text) + " is not " + detail::with_article(keys_.type(key))};
        }
        items += (items.empty() ? "" : ", ") + *literal;
        rest.remove_prefix(std::min(text.size() + 1, rest.size()));
    }
    const std::optional<Status> ending = status_in(element, "if_empty", Status::Success);
    std::vector<Node> steps = list_of(decorator(
        "ForEach", only_child({element, Status::Success}).node,
        {{"list", Argument::Form::Json, '[' + items + ']'}, {"item", Argument::Form::Key, keys_.name(key)}}));
    if (!items.empty()) {
        steps.push_back(wait_ticks_node(2));
    }
    if (ending.value_or(task.skip_as) != Status::Success) {
        steps.push_back(always(ending.value_or(task.skip_as)));
    }
    return {composite("MemSequence", std::move(steps)), !ending};
}

Converted TreeConverter::run_once(Task task) {
    const std::optional<bool> then_skip = parse_bool(task.element.find("then_skip").value_or("true"));
    if (!then_skip) {
        throw Unconvertible{R"(its "then_skip" is neither true nor false)"};
    }
    Converted child = only_child(task);
    if (child.skips) {
        report_.differs(task.element, "when its child is skipped, that uses up the one run here");
    }
    if (!*then_skip || !child.node.outcomes.can_end_with(opposite(task.skip_as))) {
        return {decorator("RunOnce", std::move(child.node)), *then_skip || child.skips};
    }
    // LimitRuns fails once it is spent, whatever its child returned.
    const Arguments once{whole_argument("count", 1)};
    if (task.skip_as == Status::Failure) {
        return {decorator("LimitRuns", std::move(child.node), once), true};
    }
    Node node =
        decorator("Inverter", decorator("LimitRuns", decorator("Inverter", std::move(child.node)), once));
    node.comment = "Runs once, and succeeds from then on";
    return {std::move(node), true};
}

Converted TreeConverter::timed(Task task) {
    const Element& element = task.element;
    const Expression milliseconds = operand(element, element.type == "Delay" ? "delay_msec" : "msec");
    const Expression thousand{Expression::Kind::Literal, "1000", "int"};
    const bool is_bound = milliseconds.kind == Expression::Kind::Name;
    Argument seconds = port_value(
        element, is_bound ? combine(Expression::Kind::Binary, "/", {milliseconds, thousand}) : milliseconds,
        "float");
    seconds = is_bound ? Argument{"seconds", seconds.form, seconds.text}
                       : seconds_argument(*parse_float(seconds.text) / 1000);
    if (element.type == "Sleep") {
        return {wait_node(seconds)};
    }
    Converted child = only_child(task);
    if (element.type == "Delay") {
        if (child.skips) {
            report_.differs(element, "after its child is skipped, theirs does not wait again; this does");
        }
        return {composite("MemSequence", list_of(wait_node(seconds), std::move(child.node))), child.skips};
    }
    if (!is_bound && seconds.text == "0") {
        add_line(child.node.comment, "Was below a Timeout of 0, which is no limit");
        return child;
    }
    if (child.node.outcomes.runs) {
        report_.differs(element, std::string{"theirs halts the child from a timer, between ticks; LimitTime "
                                             "halts it on the first tick after the limit"} +
                                     (is_bound ? ", and 0 does not turn it off" : ""));
    }
    return {decorator("LimitTime", std::move(child.node), {seconds}), child.skips};
}

Converted TreeConverter::unmatched(Task /*task*/) {
    throw Unconvertible{"Graft has no built-in like it"};
}

}  // namespace graft::importer::btcpp

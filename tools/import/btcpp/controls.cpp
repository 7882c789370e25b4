// Their control nodes.
#include <algorithm>
#include <initializer_list>
#include <span>

#include "base/known.hpp"
#include "base/text.hpp"
#include "import/btcpp/tree_converter.hpp"
#include "import/literals.hpp"

namespace graft::importer::btcpp {

namespace {

bool any_runs(std::span<const Node> nodes) {
    return std::ranges::any_of(nodes, [](const Node& node) { return node.outcomes.runs; });
}

/// Whether, ticked again without a reset, it does not start afresh: an action that can run, or
/// pre-conditions.
bool needs_resetting(const Element& element, const Models& models) {
    const auto model = models.find(element.type);
    const std::string& kind = model != models.end() ? model->second.kind : element.kind;
    return (kind == "action" && !element.callee) || element.type == "Sleep" ||
           std::ranges::any_of(element.attributes, [](const Attribute& attribute) {
               return attribute.name == "_while" ||
                      (attribute.name.starts_with('_') && attribute.name.ends_with("If"));
           });
}

/// The first of these ports that the element has; formats differ in their names.
std::string_view port_among(const Element& element, std::initializer_list<std::string_view> names) {
    const auto* const found =
        std::ranges::find_if(names, [&](std::string_view name) { return element.find(name).has_value(); });
    return found != names.end() ? *found : *names.begin();
}

}  // namespace

Converted TreeConverter::in_turn(Task task) {
    const Element& element = task.element;
    const bool is_sequence = element.type.ends_with("Sequence");
    const Status goes_on = is_sequence ? Status::Success : Status::Failure;
    const Status natural = element.children.size() == 1 ? task.skip_as : goes_on;
    Brood children = children_of(element, natural);
    if (element.type.starts_with("Async") && children.nodes.size() > 1) {
        report_.differs(
            element,
            "theirs waits a tick after a child that ends on its first; here the next child starts at once");
    }
    const std::string type = std::string{element.type.starts_with("Reactive") ? "" : "Mem"} +
                             (is_sequence ? "Sequence" : "Selector");
    return skipped_as(task, composite(type, std::move(children.nodes)), children.all_skip, natural);
}

Converted TreeConverter::with_memory(Task task) {
    const Element& element = task.element;
    const bool is_long = element.children.size() > 1;
    std::vector<Node> children;
    bool all_skip = !element.children.empty();
    for (const Element& child : element.children) {
        Converted made = convert(child, Status::Success);
        if (made.skips && &child != &element.children.back()) {
            report_.differs(child, "when it is skipped, the next child starts a tick later here");
        }
        all_skip = all_skip && made.skips;
        children.push_back(std::move(made.node));
    }
    if (is_old_ && is_long && any_runs(std::span{children}.subspan(1))) {
        report_.differs(
            element, "version 3 begins anew after it is halted; ResumingSequence keeps its place then too");
    }
    const Arguments params = is_long && !is_old_ ? Arguments{flag_argument("paced")} : Arguments{};
    return skipped_as(task, composite("ResumingSequence", std::move(children), params), all_skip,
                      Status::Success);
}

/// A negative threshold counts back from the number of children: -1 is all of them.
Argument TreeConverter::threshold(const Element& element, const std::string& name, std::string_view port,
                                  long long otherwise) {
    const auto count = static_cast<long long>(element.children.size());
    long long wanted = otherwise;
    if (!trimmed(element.find(port).value_or("")).empty()) {
        const Argument given = port_value(element, operand(element, port), "int");
        if (given.form != Argument::Form::Json) {
            const std::string key = given.form == Argument::Form::Key ? given.text : '(' + given.text + ')';
            return {name, Argument::Form::Expression,
                    key + " < 0 ? " + key + " + " + std::to_string(count + 1) + " : " + key};
        }
        wanted = detail::known(parse_int(given.text));
    }
    wanted += wanted < 0 ? count + 1 : 0;
    if (count > 0 && (wanted < 1 || wanted > count)) {
        report_.differs(
            element,
            "its " + std::string{port} +
                " is not between 1 and the number of children, so the nearest that is stands in for it");
    }
    return whole_argument(name, std::clamp(wanted, 1LL, std::max(count, 1LL)));
}

Converted TreeConverter::parallel(Task task) {
    const Element& element = task.element;
    const auto count = static_cast<long long>(element.children.size());
    const Argument successes = threshold(
        element, "successes", port_among(element, {"success_count", "success_threshold", "threshold"}), -1);
    const Argument failures =
        threshold(element, "failures", port_among(element, {"failure_count", "failure_threshold"}),
                  element.find("threshold") ? -1 : 1);
    // 0 for one that is bound.
    const long long most_successes = parse_int(successes.text).value_or(0);
    const long long most_failures = parse_int(failures.text).value_or(0);
    const long long out_of_reach = count - most_successes + 1;

    Arguments params;
    if (most_successes < count) {
        params.push_back(successes);
    }
    if (most_failures < out_of_reach) {
        params.push_back(failures);
    }
    std::vector<Node> children = children_never_skipped(element);
    const auto is_partway = [&](long long wanted) { return wanted != 1 && wanted < count; };
    if (is_old_ && any_runs(children) &&
        (is_partway(most_successes) || is_partway(std::min(most_failures, out_of_reach)))) {
        report_.differs(
            element,
            "on its last tick, version 3 may tick children after the one that decided; this does not");
    }
    return {composite("ParallelThreshold", std::move(children), std::move(params))};
}

Converted TreeConverter::parallel_all(Task task) {
    const Element& element = task.element;
    const Argument failures = threshold(element, "failures", "max_failures", 1);
    Arguments params{flag_argument("wait_for_all")};
    if (failures.text != "1") {
        params.insert(params.end(), {whole_argument("successes", 1), failures});
    }
    std::vector<Node> children = children_never_skipped(element);
    return {composite("ParallelThreshold", std::move(children), std::move(params))};
}

Converted TreeConverter::if_else(Task task) {
    const Element& element = task.element;
    const bool is_reactive = element.type == "WhileDoElse";
    std::vector<Node> children = list_of(never_skipped(element.children[0]));
    bool skips = false;
    for (const Element& branch : std::span{element.children}.subspan(1)) {
        Converted made = convert(branch, task.skip_as);
        children.push_back(std::move(made.node));
        skips = skips || made.skips;
    }
    const Node& condition = children[0];
    const bool keeps_result = children.size() == 2 && !is_reactive;
    if ((keeps_result || (is_reactive && any_runs(std::span{children}.subspan(1)))) &&
        needs_resetting(element.children[0], workshop_.source.models)) {
        report_.differs(
            element,
            "theirs may not reset its test, which then repeats an old result; here the test starts afresh");
    }
    if (children.size() == 2 && !(is_reactive && condition.outcomes.runs)) {
        return {composite(is_reactive ? "Sequence" : "MemSequence", std::move(children)), skips};
    }
    return {composite("IfElse", std::move(children),
                      is_reactive ? Arguments{flag_argument("reactive")} : Arguments{}),
            skips};
}

Converted TreeConverter::switch_on(Task task) {
    const Element& element = task.element;
    std::vector<Node> tests;
    for (std::size_t number = 1; number < element.children.size(); ++number) {
        const std::string port = "case_" + std::to_string(number);
        const bool is_given = !element.find(port).value_or("").empty();
        tests.push_back(is_given ? equality(element, operand(element, "variable"), operand(element, port), "")
                                 : always(Status::Failure));
    }
    std::vector<Node> children;
    bool skips = false;
    for (std::size_t index = 0; index < element.children.size(); ++index) {
        if (index < tests.size()) {
            children.push_back(std::move(tests[index]));
        }
        Converted made = convert(element.children[index], task.skip_as);
        children.push_back(std::move(made.node));
        skips = skips || made.skips;
    }
    return {composite("IfElse", std::move(children), {flag_argument("reactive")}), skips};
}

Converted TreeConverter::try_catch(Task task) {
    const Element& element = task.element;
    if (parse_bool(element.find("catch_on_halt").value_or("false")).value_or(true)) {
        throw Unconvertible{"no built-in ticks a child when it is halted"};
    }
    std::vector<Node> steps;
    bool all_skip = true;
    for (const Element& child : std::span{element.children}.first(element.children.size() - 1)) {
        Converted made = convert(child, Status::Success);
        steps.push_back(std::move(made.node));
        all_skip = all_skip && made.skips;
    }
    Node attempt = steps.size() == 1 ? std::move(steps[0]) : composite("MemSequence", std::move(steps));
    Node remedy = decorator("ForceFailure", convert(element.children.back(), Status::Failure).node);
    return skipped_as(task, composite("MemSelector", list_of(std::move(attempt), std::move(remedy))),
                      all_skip, Status::Success);
}

}  // namespace graft::importer::btcpp

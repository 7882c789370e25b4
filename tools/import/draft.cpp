#include "import/draft.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "import/literals.hpp"
#include "import/names.hpp"

namespace graft::importer {

namespace {

Outcomes inverted(Outcomes outcomes) {
    std::swap(outcomes.succeeds, outcomes.fails);
    return outcomes;
}

Outcomes outcomes_in_turn(const std::vector<Node>& children, bool is_selector) {
    Outcomes all{true, false, false};
    for (const Node& child : children) {
        if (all.succeeds && !child.disabled) {
            const Outcomes next = is_selector ? inverted(child.outcomes) : child.outcomes;
            all = {next.succeeds, all.fails || next.fails, all.runs || next.runs};
        }
    }
    return is_selector ? inverted(all) : all;
}

Outcomes outcomes_of_loop(const std::string& type, Outcomes child, const Arguments& params) {
    const bool is_counted = !params.empty();
    const bool is_single = is_counted && params[0].text == "1";
    const bool ends_on_success = type == "RepeatUntilSuccess";
    const bool ends_on_failure = type == "RepeatUntilFailure";
    const bool goes_round = (child.succeeds && !ends_on_success) || (child.fails && !ends_on_failure);
    return {child.succeeds && (is_counted || ends_on_success), child.fails && (is_counted || ends_on_failure),
            child.runs || (goes_round && !is_single)};
}

Outcomes outcomes_of_decorator(const std::string& type, Outcomes child, const Arguments& params) {
    const bool finishes = child.succeeds || child.fails;
    if (type.starts_with("Repeat")) {
        return outcomes_of_loop(type, child, params);
    }
    if (type == "ForEach") {
        return {true, child.fails, true};
    }
    if (type.starts_with("Force")) {
        return {finishes && type == "ForceSuccess", finishes && type == "ForceFailure", child.runs};
    }
    child.fails = child.fails || type == "LimitRuns" || type == "Cooldown" || type == "LimitTicks" ||
                  (type == "LimitTime" && child.runs);
    return type == "Inverter" ? inverted(child) : child;
}

}  // namespace

std::vector<Tree> blank_trees(const Source& source) {
    UniqueNames files;
    std::vector<Tree> trees;
    trees.reserve(source.trees.size());
    for (const SourceTree& tree : source.trees) {
        trees.push_back({files.take_ignoring_case(file_stem_for(tree.name)) + ".tree.json"});
    }
    return trees;
}

Argument flag_argument(std::string name) {
    return {std::move(name), Argument::Form::Json, "true", "bool"};
}

Argument whole_argument(std::string name, long long value) {
    return {std::move(name), Argument::Form::Json, std::to_string(value), "int"};
}

Argument text_argument(std::string name, std::string_view text) {
    return {std::move(name), Argument::Form::Json, json_string(text), "string"};
}

Argument seconds_argument(double seconds) {
    return {"seconds", Argument::Form::Json, json_number(std::max(seconds, 0.0))};
}

Node always(Status status) {
    const Outcomes only{status == Status::Success, status == Status::Failure, status == Status::Running};
    if (only.runs) {
        return {.type = "AlwaysRunning", .outcomes = only};
    }
    return {.type = only.succeeds ? "AlwaysSuccess" : "AlwaysFailure", .outcomes = only};
}

Node check_node(const std::string& expression) {
    return {.type = "Check", .params = {text_argument("expr", expression)}, .outcomes = {.runs = false}};
}

Node set_node(const std::string& key, Argument value) {
    value.name = "value";
    return {.type = "Set",
            .params = {text_argument("key", key), std::move(value)},
            .outcomes = {.fails = false, .runs = false}};
}

Node wait_node(Argument seconds) {
    return {.type = "WaitTime", .params = {std::move(seconds)}, .outcomes = {.fails = false}};
}

Node wait_ticks_node(long long ticks) {
    return {.type = "WaitTicks", .params = {whole_argument("ticks", ticks)}, .outcomes = {.fails = false}};
}

Node subtree_node(const Tree& callee, Arguments params) {
    return {.type = "SubTree",
            .params = std::move(params),
            .outcomes = callee.root.outcomes,
            .tree = callee.file};
}

Node decorator(std::string type, Node child, Arguments params) {
    const Outcomes outcomes = outcomes_of_decorator(type, child.outcomes, params);
    return {std::move(type), Node::Shape::Decorator, std::move(params), list_of(std::move(child)), outcomes};
}

Node composite(std::string type, std::vector<Node> children, Arguments params) {
    Outcomes outcomes{
        .runs = std::ranges::any_of(children, [](const Node& child) { return child.outcomes.runs; })};
    if (type.ends_with("Sequence") || type == "Selector" || type == "MemSelector") {
        outcomes = outcomes_in_turn(children, type.ends_with("Selector"));
        const bool is_paced = !params.empty() && children.size() > 1;
        outcomes.runs = outcomes.runs || is_paced;
    }
    return {std::move(type), Node::Shape::Composite, std::move(params), std::move(children), outcomes};
}

Node game_node(std::string type, std::string kind, const Element& origin) {
    const Outcomes outcomes{.runs = kind != "condition" || !origin.children.empty()};
    return {.type = std::move(type), .outcomes = outcomes, .origin = &origin, .kind = std::move(kind)};
}

Node never_failing(Node node) {
    return node.outcomes.fails ? decorator("ForceSuccess", std::move(node)) : std::move(node);
}

Node empty_root(const SourceTree& tree, Report& report) {
    report.warn(tree.location, "the tree " + detail::in_quotes(tree.name) +
                                   " has no root, so it is written as one that fails");
    return always(Status::Failure);
}

Node never_ticking(Node child, Status status) {
    child.disabled = true;
    return composite("MemSequence", list_of(std::move(child), always(status)));
}

}  // namespace graft::importer

// Pre- and post-conditions, which any node may have, and the decorators that do the same job.
#include <algorithm>
#include <iterator>

#include "base/text.hpp"
#include "import/btcpp/ports.hpp"
#include "import/btcpp/tree_converter.hpp"
#include "import/literals.hpp"

namespace graft::importer::btcpp {

namespace {

std::string_view script_in(const Element& element, std::string_view attribute) {
    return trimmed(element.find(attribute).value_or(""));
}

/// A composite of `before`, `node` and `after`. If `node` is of that type already, it takes them in.
Node surrounded(const std::string& type, std::vector<Node> before, Node node, std::vector<Node> after = {}) {
    const bool takes_them = node.type == type && node.origin == nullptr;
    std::vector<Node> middle;
    Node shell;
    if (takes_them) {
        middle = std::move(node.children);
        shell = std::move(node);
    } else {
        middle = list_of(std::move(node));
    }
    std::ranges::move(middle, std::back_inserter(before));
    std::ranges::move(after, std::back_inserter(before));
    Node whole = composite(type, std::move(before));
    whole.id = shell.id;
    whole.comment = shell.comment;
    return whole;
}

Node in_one(std::vector<Node> steps) {
    return steps.size() == 1 ? std::move(steps[0]) : composite("MemSequence", std::move(steps));
}

}  // namespace

Converted TreeConverter::with_conditions(Task task, Converted made) {
    const Element& element = task.element;
    const auto has = [&](std::string_view attribute) { return !script_in(element, attribute).empty(); };
    const auto add_skips = [&] {
        made.node =
            with_guard(element, "_skipIf", with_guard(element, "_while", std::move(made.node), task.skip_as),
                       task.skip_as);
    };
    if (has("_onHalted")) {
        report_.warn(
            element,
            "has an _onHalted script, which is kept in an OnHalted decorator for the game to register");
        Node kept = game_node("OnHalted", "decorator", element);
        kept.params.push_back({"code", Argument::Form::Text, std::string{script_in(element, "_onHalted")}});
        kept.outcomes = made.node.outcomes;
        kept.children = list_of(std::move(made.node));
        made.node = std::move(kept);
    }
    // Post-conditions follow _failureIf and _successIf but not a skip, although those two are tested first.
    const bool has_effects = has("_onSuccess") || has("_onFailure") || has("_post");
    const bool has_skips = has("_skipIf") || has("_while");
    if (!has_effects) {
        add_skips();
    }
    made.node = with_guard(element, "_successIf", std::move(made.node), Status::Success);
    made.node = with_guard(element, "_failureIf", std::move(made.node), Status::Failure);
    if (has_effects) {
        made.node = with_effects(element, std::move(made.node));
        add_skips();
        if (made.skips) {
            report_.differs(element, "its post-conditions run here even when all below it is skipped");
        }
        if (has_skips && (has("_successIf") || has("_failureIf"))) {
            report_.differs(
                element,
                "_skipIf and _while are tested before _successIf and _failureIf here, and after them there");
        }
    }
    made.skips = made.skips || has_skips;
    return made;
}

/// Returns `otherwise`, without ticking the node, when the script in that attribute says so.
Node TreeConverter::with_guard(const Element& element, std::string_view attribute, Node node,
                               Status otherwise) {
    const std::string_view code = script_in(element, attribute);
    if (code.empty()) {
        return node;
    }
    const bool is_while = attribute == "_while";
    const bool is_sequence = otherwise == Status::Failure;
    const std::string type = std::string{is_while ? "" : "Mem"} + (is_sequence ? "Sequence" : "Selector");
    return surrounded(type, list_of(test(element, code, is_while == is_sequence)), std::move(node));
}

Node TreeConverter::with_effects(const Element& element, Node node) {
    const auto effects_after = [&](Status status, std::string_view attribute) {
        std::vector<Node> steps = effects(element, script_in(element, attribute));
        if (status == Status::Success || element.type != "ForceSuccess" || element.find("_failureIf")) {
            std::ranges::move(effects(element, script_in(element, "_post")), std::back_inserter(steps));
        }
        return steps;
    };
    std::vector<Node> on_success = effects_after(Status::Success, "_onSuccess");
    std::vector<Node> on_failure = effects_after(Status::Failure, "_onFailure");
    if (on_failure.empty()) {
        return on_success.empty() ? std::move(node)
                                  : surrounded("MemSequence", {}, std::move(node), std::move(on_success));
    }
    Node failing = decorator("ForceFailure", in_one(std::move(on_failure)));
    if (on_success.empty()) {
        return surrounded("MemSelector", {}, std::move(node), list_of(std::move(failing)));
    }
    return composite("IfElse", list_of(std::move(node), in_one(std::move(on_success)), std::move(failing)));
}

Converted TreeConverter::precondition(Task task) {
    const Element& element = task.element;
    const std::optional<Status> stated = status_in(element, "else", Status::Failure);
    const Status otherwise = stated.value_or(task.skip_as);
    Node gate = test(element, script_in(element, "if"), otherwise != Status::Success);
    if (otherwise == Status::Running) {
        gate = decorator("RepeatUntilSuccess", std::move(gate));
    }
    Converted child = only_child(task);
    if (child.node.outcomes.runs || child.skips) {
        report_.differs(element,
                        "after its child is halted or skipped, theirs starts it again without a test; here "
                        "the test comes first");
    }
    return {composite(otherwise == Status::Success ? "MemSelector" : "MemSequence",
                      list_of(std::move(gate), std::move(child.node))),
            child.skips || !stated};
}

Converted TreeConverter::blackboard_check(Task task) {
    const Element& element = task.element;
    std::string type = element.type.ends_with("Bool") ? "bool" : "string";
    if (element.type.ends_with("Int") || element.type.ends_with("Double")) {
        type = element.type.ends_with("Int") ? "int" : "float";
    }
    const Status otherwise = status_in(element, "return_on_mismatch", Status::Failure).value_or(task.skip_as);
    Node gate = equality(element, operand(element, "value_A"), operand(element, "value_B"), type);
    std::vector<Node> children = list_of(std::move(gate), never_skipped(element.children[0]));
    if (otherwise == Status::Failure) {
        return {composite("Sequence", std::move(children))};
    }
    children.push_back(always(otherwise));
    return {composite("IfElse", std::move(children), {flag_argument("reactive")})};
}

}  // namespace graft::importer::btcpp

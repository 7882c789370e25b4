// Finds the rule for each element, and does what all rules share.
#include "import/btcpp/tree_converter.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <tuple>

#include "base/text.hpp"
#include "import/btcpp/ports.hpp"
#include "import/literals.hpp"
#include "import/properties.hpp"

namespace graft::importer::btcpp {

/// A handler that throws Unconvertible does so before it converts any child.
struct TreeConverter::Rule {
    Converted (TreeConverter::*handler)(Task);
    std::size_t fewest_children;
    std::size_t most_children;
    /// Each port's names, of which the first that is given holds.
    std::vector<std::vector<std::string_view>> ports{};

    [[nodiscard]] std::string arity() const {
        if (most_children <= 1) {
            return most_children == 0 ? "no children" : "one child";
        }
        const std::string fewest = std::to_string(fewest_children);
        if (most_children == fewest_children + 1) {
            return fewest + " or " + std::to_string(most_children) + " children";
        }
        return (most_children == fewest_children ? fewest : "at least " + fewest) + " children";
    }
};

const TreeConverter::Rule* TreeConverter::rule_for(std::string_view type) {
    using Self = TreeConverter;
    constexpr std::size_t any = std::numeric_limits<std::size_t>::max();
    static const Rule composite{&Self::in_turn, 0, any};
    static const Rule retry{&Self::loop, 1, 1, {{"num_attempts"}}};
    static const Rule check{
        &Self::blackboard_check, 1, 1, {{"value_A"}, {"value_B"}, {"return_on_mismatch"}}};
    static const Rule queue{&Self::queue_loop, 1, 1, {{"queue"}, {"value"}, {"if_empty"}}};
    static const Rule other{&Self::unmatched, 0, any};
    static const auto switch_of = [](std::size_t cases) {
        Rule rule{&Self::switch_on,
                  cases + 1,
                  cases + 1,
                  {{"variable"}, {"case_1"}, {"case_2"}, {"case_3"}, {"case_4"}, {"case_5"}, {"case_6"}}};
        rule.ports.resize(cases + 1);
        return rule;
    };
    static const std::map<std::string_view, Rule> rules{
        {"Sequence", composite},
        {"Fallback", composite},
        {"ReactiveSequence", composite},
        {"ReactiveFallback", composite},
        {"AsyncSequence", composite},
        {"AsyncFallback", composite},
        {"SequenceWithMemory", {&Self::with_memory, 0, any}},
        {"SequenceStar", {&Self::with_memory, 0, any}},
        {"Parallel",
         {&Self::parallel,
          0,
          any,
          {{"success_count", "success_threshold", "threshold"}, {"failure_count", "failure_threshold"}}}},
        {"ParallelAll", {&Self::parallel_all, 0, any, {{"max_failures"}}}},
        {"IfThenElse", {&Self::if_else, 2, 3}},
        {"WhileDoElse", {&Self::if_else, 2, 3}},
        {"Switch2", switch_of(2)},
        {"Switch3", switch_of(3)},
        {"Switch4", switch_of(4)},
        {"Switch5", switch_of(5)},
        {"Switch6", switch_of(6)},
        {"TryCatch", {&Self::try_catch, 2, any, {{"catch_on_halt"}}}},
        {"Inverter", {&Self::inverter, 1, 1}},
        {"ForceSuccess", {&Self::force, 1, 1}},
        {"ForceFailure", {&Self::force, 1, 1}},
        {"KeepRunningUntilFailure", {&Self::keep_running, 1, 1}},
        {"Repeat", {&Self::loop, 1, 1, {{"num_cycles"}}}},
        {"RetryUntilSuccessful", retry},
        {"RetryUntilSuccesful", retry},  // As early versions spelt it.
        {"RunOnce", {&Self::run_once, 1, 1, {{"then_skip"}}}},
        {"Timeout", {&Self::timed, 1, 1, {{"msec"}}}},
        {"Delay", {&Self::timed, 1, 1, {{"delay_msec"}}}},
        {"Sleep", {&Self::timed, 0, 0, {{"msec"}}}},
        {"Precondition", {&Self::precondition, 1, 1, {{"if"}, {"else"}}}},
        {"BlackboardCheckBool", check},
        {"BlackboardCheckInt", check},
        {"BlackboardCheckDouble", check},
        {"BlackboardCheckString", check},
        {"AlwaysSuccess", {&Self::constant, 0, 0}},
        {"AlwaysFailure", {&Self::constant, 0, 0}},
        {"Script", {&Self::script, 0, 0, {{"code"}}}},
        {"ScriptCondition", {&Self::script_condition, 0, 0, {{"code"}}}},
        {"SetBlackboard", {&Self::set_blackboard, 0, 0, {{"value"}, {"output_key"}}}},
        {"UnsetBlackboard", other},
        {"WasEntryUpdated", other},
        {"SkipUnlessUpdated", other},
        {"WaitValueUpdate", other},
        {"LoopBool", queue},
        {"LoopInt", queue},
        {"LoopDouble", queue},
        {"LoopString", queue},
        {"ManualSelector", other},
    };
    const auto found = rules.find(type);
    return found != rules.end() ? &found->second : nullptr;
}

Converted TreeConverter::convert(const Element& element, Status skip_as) {
    Converted made = by_type({element, skip_as});
    label(made.node, element);
    return with_conditions({element, skip_as}, std::move(made));
}

Converted TreeConverter::by_type(Task task) {
    const Element& element = task.element;
    if (element.callee) {
        Converted made = call(task);
        report_unused(element, nullptr, made.node);
        return made;
    }
    const Rule* rule = rule_for(element.type);
    if (rule == nullptr) {
        return custom(element);
    }
    if (element.children.size() >= rule->fewest_children && element.children.size() <= rule->most_children) {
        return by_rule(task, *rule);
    }
    // A program may have had a node of this name before the library did.
    if (!element.kind.empty() || workshop_.source.models.contains(element.type)) {
        return custom(element);
    }
    throw Refusal{element.location, subject_of(element) + " takes " + rule->arity() + ", but has " +
                                        std::to_string(element.children.size())};
}

Converted TreeConverter::by_rule(Task task, const Rule& rule) {
    try {
        Converted made = (this->*rule.handler)(task);
        report_unused(task.element, &rule, made.node);
        return made;
    } catch (const Unconvertible& why) {
        report_.warn(task.element,
                     "is kept as a node for the game to register, because " + std::string{why.what()});
        return custom(task.element);
    }
}

/// Without a rule, the node takes every attribute as a port, but for those that begin with "_".
void TreeConverter::report_unused(const Element& element, const Rule* rule, Node& node) {
    Properties properties{element};
    // The last two are what the library notes when it writes a tree out.
    for (const std::string_view name :
         {"_skipIf", "_while", "_successIf", "_failureIf", "_onSuccess", "_onFailure", "_onHalted", "_post",
          "_uid", "_fullpath", "_fullPath"}) {
        properties.take(name);
    }
    if (element.callee) {
        for (const std::string_view name : {"ID", "_autoremap", "__autoremap", "__shared_blackboard"}) {
            properties.take(name);
        }
    }
    if (rule != nullptr) {
        for (const std::vector<std::string_view>& spellings : rule->ports) {
            std::ignore = std::ranges::any_of(
                spellings, [&](std::string_view name) { return properties.take(name) != nullptr; });
        }
    } else if (!element.callee || !is_set(element, "__shared_blackboard")) {
        for (const Attribute& attribute : element.attributes) {
            if (!attribute.name.starts_with('_')) {
                properties.take(attribute.name);
            }
        }
    }
    properties.report_left(node, report_);
}

/// A name becomes the `id`, which reloads go by, unless it is prose or was used before.
void TreeConverter::label(Node& node, const Element& element) {
    const bool is_word =
        !element.label.empty() && element.label.find_first_of(" \t\r\n") == std::string::npos;
    std::string comment;
    if (is_word && node.id.empty() && ids_.insert(json_string(element.label)).second) {
        node.id = element.label;
    } else {
        comment = element.label;
    }
    add_line(comment, element.description);
    add_line(comment, node.comment);
    node.comment = comment;
}

TreeConverter::Brood TreeConverter::children_of(const Element& element, Status skip_as) {
    Brood brood{.nodes = {}, .all_skip = !element.children.empty()};
    for (const Element& child : element.children) {
        Converted made = convert(child, skip_as);
        brood.nodes.push_back(std::move(made.node));
        brood.all_skip = brood.all_skip && made.skips;
    }
    return brood;
}

Node TreeConverter::never_skipped(const Element& child) {
    Converted made = convert(child, Status::Success);
    if (made.skips) {
        report_.differs(child, "when it is skipped, its parent takes that for a success here");
    }
    return std::move(made.node);
}

std::vector<Node> TreeConverter::children_never_skipped(const Element& element) {
    std::vector<Node> children;
    children.reserve(element.children.size());
    for (const Element& child : element.children) {
        children.push_back(never_skipped(child));
    }
    return children;
}

Converted TreeConverter::skipped_as(Task task, Node node, bool skips, Status natural) {
    if (skips && natural != task.skip_as) {
        report_.differs(task.element, "when all below it is skipped, theirs is skipped too; this returns " +
                                          std::string{to_string(natural)});
    }
    return {std::move(node), skips};
}

}  // namespace graft::importer::btcpp

#include "import/godot/limbo_converter.hpp"

#include <algorithm>
#include <utility>

#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

long long enabled_count(const std::vector<Node>& nodes) {
    return std::ranges::count(nodes, false, &Node::disabled);
}

bool any_can(const std::vector<Node>& nodes, bool Outcomes::* outcome) {
    return std::ranges::any_of(nodes,
                               [&](const Node& node) { return !node.disabled && node.outcomes.*outcome; });
}

}  // namespace

bool is_limbo_task(std::string_view type) {
    return LimboConverter::rules().contains(type);
}

const std::map<std::string_view, LimboConverter::Rule>& LimboConverter::rules() {
    using Self = LimboConverter;
    static const std::map<std::string_view, Rule> all{
        {"BTSequence", {&Self::in_turn, Shape::Any}},
        {"BTSelector", {&Self::in_turn, Shape::Any}},
        {"BTDynamicSequence", {&Self::in_turn, Shape::Any}},
        {"BTDynamicSelector", {&Self::in_turn, Shape::Any}},
        {"BTComment", {&Self::in_turn, Shape::Any}},
        {"BTRandomSequence", {&Self::at_random, Shape::Any}},
        {"BTRandomSelector", {&Self::at_random, Shape::Any}},
        {"BTProbabilitySelector", {&Self::at_random, Shape::Any}},
        {"BTParallel", {&Self::parallel, Shape::Any}},
        {"BTAlwaysSucceed", {&Self::forced, Shape::Any}},
        {"BTAlwaysFail", {&Self::forced, Shape::Any}},
        {"BTDecorator", {&Self::plain_decorator, Shape::Decorator}},
        {"BTInvert", {&Self::plain_decorator, Shape::Decorator}},
        {"BTRepeatUntilFailure", {&Self::plain_decorator, Shape::Decorator}},
        {"BTRepeatUntilSuccess", {&Self::plain_decorator, Shape::Decorator}},
        {"BTRepeat", {&Self::repeat, Shape::Decorator}},
        {"BTRunLimit", {&Self::run_limit, Shape::Decorator}},
        {"BTDelay", {&Self::timed, Shape::Decorator}},
        {"BTTimeLimit", {&Self::timed, Shape::Decorator}},
        {"BTProbability", {&Self::probability, Shape::Decorator}},
        {"BTCooldown", {&Self::cooldown, Shape::Decorator}},
        {"BTForEach", {&Self::for_each, Shape::Decorator}},
        {"BTNewScope", {&Self::subtree, Shape::Leaf}},
        {"BTSubtree", {&Self::subtree, Shape::Leaf}},
        {"BTAction", {&Self::constant, Shape::Leaf}},
        {"BTCondition", {&Self::constant, Shape::Leaf}},
        {"BTFail", {&Self::constant, Shape::Leaf}},
        {"BTWait", {&Self::wait, Shape::Leaf}},
        {"BTRandomWait", {&Self::wait, Shape::Leaf}},
        {"BTWaitTicks", {&Self::wait, Shape::Leaf}},
        {"BTCheckVar", {&Self::check_variable, Shape::Leaf}},
        {"BTSetVar", {&Self::set_variable, Shape::Leaf}},
        {"BTCheckTrigger", {&Self::check_trigger, Shape::Leaf}},
        {"BTCheckAgentProperty", {&Self::agent_property, Shape::Leaf}},
        {"BTSetAgentProperty", {&Self::agent_property, Shape::Leaf}},
        {"BTPlayAnimation", {&Self::animation, Shape::Leaf}},
        {"BTAwaitAnimation", {&Self::animation, Shape::Leaf}},
        {"BTPauseAnimation", {&Self::animation, Shape::Leaf}},
        {"BTStopAnimation", {&Self::animation, Shape::Leaf}},
        {"BTCallMethod", {&Self::call_method, Shape::Leaf}},
        {"BTEvaluateExpression", {&Self::evaluate, Shape::Leaf}},
        {"BTConsolePrint", {&Self::print, Shape::Leaf}}};
    return all;
}

Node LimboConverter::stock(const Element& element, TaskProperties& properties) {
    const Rule& rule = rules().at(element.type);
    if (rule.shape == Shape::Decorator && std::ranges::all_of(element.children, &Element::is_disabled)) {
        return beside_idle_children(element, unfinished(element, properties, "child"));
    }
    Node node = (this->*rule.handler)({element, properties});
    return rule.shape == Shape::Leaf ? beside_idle_children(element, std::move(node)) : node;
}

Node LimboConverter::in_turn(Task task) {
    const std::string& type = task.element.type;
    std::vector<Node> children = children_of(task.element);
    // With no children, theirs succeeds.
    const bool is_selector =
        type == "BTSelector" || (type == "BTDynamicSelector" && enabled_count(children) > 0);
    return composite(
        std::string{type.starts_with("BTDynamic") ? "" : "Mem"} + (is_selector ? "Selector" : "Sequence"),
        std::move(children));
}

Node LimboConverter::at_random(Task task) {
    const bool has_weights = task.element.type == "BTProbabilitySelector";
    const bool falls_back = !has_weights || !task.properties.flag("abort_on_failure");
    std::vector<Node> children = children_of(task.element);
    for (std::size_t index = 0; has_weights && index < children.size(); ++index) {
        const std::optional<std::string_view> weight = task.element.children[index].find("metadata/_weight_");
        children[index].weight_json =
            weight ? json_number(std::max(parse_float(*weight).value_or(1), 0.0)) : "";
    }
    if (task.element.type == "BTRandomSequence") {
        return shuffled_sequence(std::move(children));
    }
    return composite("RandomSelector", std::move(children),
                     falls_back ? Arguments{flag_argument("fallback")} : Arguments{});
}

/// Theirs ticks every child, and the first count to be reached, in child order, decides.
Node LimboConverter::parallel(Task task) {
    const long long successes = std::max(task.properties.whole("num_successes_required", 1), 1LL);
    const long long failures = std::max(task.properties.whole("num_failures_required", 1), 1LL);
    const bool repeats = task.properties.flag("repeat");
    std::vector<Node> children = children_of(task.element);
    const long long count = enabled_count(children);
    const Arguments repeat = repeats ? Arguments{flag_argument("repeat")} : Arguments{};
    const bool any_succeeds = any_can(children, &Outcomes::succeeds);
    const bool any_fails = any_can(children, &Outcomes::fails);
    if (count == 0) {
        children.push_back(always(repeats ? Status::Running : Status::Failure));
        return composite("MemSequence", std::move(children));
    }
    if ((failures == 1 || !any_fails) && (successes == count || !any_succeeds)) {
        return composite("Parallel", std::move(children), repeat);
    }
    if ((successes == 1 || !any_succeeds) &&
        (failures == count || !any_fails || (failures > count && !repeats))) {
        return composite("ParallelAnySuccess", std::move(children), repeat);
    }
    const bool first_decides = successes == 1 && failures == 1;
    if (repeats && !first_decides) {
        report.differs(task.element,
                       "theirs starts its finished children again on every tick; here each runs once");
    } else if (successes + failures > count + 1) {
        report.differs(task.element,
                       "theirs goes on when too few children are left to succeed; this fails at once");
    } else if (!first_decides && successes + failures <= count) {
        report.differs(task.element, "if both counts are reached in one tick, the other may be first here");
    }
    return composite("ParallelThreshold", std::move(children),
                     {whole_argument("successes", successes), whole_argument("failures", failures),
                      flag_argument("tick_all")});
}

Node LimboConverter::wait(Task task) {
    if (task.element.type == "BTWaitTicks") {
        return wait_ticks_node(std::max(task.properties.whole("num_ticks", 1), 0LL) + 1);
    }
    if (task.element.type == "BTWait") {
        return wait_node(seconds_argument(task.properties.number("duration", 1)));
    }
    const std::string least = json_number(task.properties.number("min_duration", 1));
    const std::string most = json_number(task.properties.number("max_duration", 2));
    return wait_node({"seconds", Argument::Form::Expression, "random(" + least + ", " + most + ')'});
}

Node LimboConverter::constant(Task task) {
    return task.element.type == "BTFail" ? always(Status::Failure)
                                         : unfinished(task.element, task.properties, "script");
}

}  // namespace graft::importer::godot

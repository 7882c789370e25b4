#include "import/godot/beehave_converter.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.hpp"
#include "import/literals.hpp"

namespace graft::importer::godot {

namespace {

bool may_halt_its_children(const Element& element) {
    return element.type.find("Reactive") != std::string::npos ||
           element.type.find("Limiter") != std::string::npos || element.type == "SimpleParallelComposite";
}

/// Whether it starts afresh without being told to.
bool resets_itself(const Element& element) {
    return element.children.empty() || element.type == "SequenceComposite";
}

}  // namespace

bool is_beehave_node(std::string_view type) {
    return BeehaveConverter::rules().contains(type);
}

const std::map<std::string_view, BeehaveConverter::Handler>& BeehaveConverter::rules() {
    using Self = BeehaveConverter;
    static const std::map<std::string_view, Handler> all{{"BeehaveTree", &Self::top},
                                                         {"BeehaveNode", &Self::constant},
                                                         {"Leaf", &Self::constant},
                                                         {"ActionLeaf", &Self::constant},
                                                         {"ConditionLeaf", &Self::constant},
                                                         {"SequenceComposite", &Self::in_turn},
                                                         {"SelectorComposite", &Self::in_turn},
                                                         {"SequenceReactiveComposite", &Self::in_turn},
                                                         {"SelectorReactiveComposite", &Self::in_turn},
                                                         {"SequenceStarComposite", &Self::star},
                                                         {"SequenceRandomComposite", &Self::at_random},
                                                         {"SelectorRandomComposite", &Self::at_random},
                                                         {"SimpleParallelComposite", &Self::parallel},
                                                         {"InverterDecorator", &Self::plain_decorator},
                                                         {"AlwaysSucceedDecorator", &Self::plain_decorator},
                                                         {"AlwaysFailDecorator", &Self::plain_decorator},
                                                         {"UntilFailDecorator", &Self::plain_decorator},
                                                         {"RepeaterDecorator", &Self::repeater},
                                                         {"LimiterDecorator", &Self::limiter},
                                                         {"TimeLimiterDecorator", &Self::limiter},
                                                         {"DelayDecorator", &Self::delay},
                                                         {"CooldownDecorator", &Self::cooldown},
                                                         {"BlackboardCompareCondition", &Self::compare},
                                                         {"BlackboardSetAction", &Self::set},
                                                         {"BlackboardHasCondition", &Self::has_or_erase},
                                                         {"BlackboardEraseAction", &Self::has_or_erase}};
    return all;
}

Node BeehaveConverter::stock(const Element& element, TaskProperties& properties) {
    if (element.type.ends_with("Decorator") && element.children.empty()) {
        return unfinished(element, properties, "child");
    }
    const bool is_leaf = !element.type.ends_with("Decorator") && !element.type.ends_with("Composite") &&
                         element.type != "BeehaveTree";
    Node node = (this->*rules().at(element.type))({element, properties});
    return is_leaf ? beside_idle_children(element, std::move(node)) : node;
}

bool BeehaveConverter::can_be_halted() const {
    return std::ranges::any_of(
        ancestors, [](const Element* above) { return above->is_custom || may_halt_its_children(*above); });
}

Node BeehaveConverter::top(Task task) {
    TaskProperties& properties = task.properties;
    if (const long long rate = properties.whole("tick_rate", 1); rate > 1) {
        report.differs(task.element,
                       "it ticks once in " + std::to_string(rate) +
                           " frames; a GraftAgent ticks in every one, unless you tick it by hand");
    }
    if (!properties.flag("enabled", true)) {
        report.warn(task.element, "is not enabled; make its GraftAgent inactive");
    }
    if (properties.whole("process_thread", 1) != 1) {
        report.warn(task.element,
                    "does not tick in the physics frame; set the update_mode of its GraftAgent");
    }
    properties.take("blackboard");
    properties.take("custom_monitor");
    return only_child(task.element);
}

Node BeehaveConverter::constant(Task task) {
    report.warn(task.element, "has no script of its own, so it succeeds");
    return always(Status::Success);
}

Node BeehaveConverter::in_turn(Task task) {
    const std::string& type = task.element.type;
    return composite(std::string{may_halt_its_children(task.element) ? "" : "Mem"} +
                         (type.starts_with("Sequence") ? "Sequence" : "Selector"),
                     children_of(task.element));
}

Node BeehaveConverter::star(Task task) {
    Node node = composite("ResumingSequence", children_of(task.element));
    const auto interrupts_on_failure = [](const Element* above) {
        return above->type.starts_with("Sequence") && above->type != "SequenceComposite";
    };
    if (node.outcomes.runs && (can_be_halted() || std::ranges::any_of(ancestors, interrupts_on_failure))) {
        report.differs(
            task.element,
            "theirs begins anew after it is interrupted; ResumingSequence keeps its place then too");
    }
    return node;
}

Node BeehaveConverter::at_random(Task task) {
    const Element& element = task.element;
    const bool is_sequence = element.type.starts_with("Sequence");
    const bool uses_weights = task.properties.flag("use_weights");
    std::vector<std::string> weights;
    for (const Element& child : element.children) {
        const double weight = task.properties.number("Weights/" + child.label, 1);
        weights.push_back(uses_weights ? json_number(std::max(weight, 0.0)) : "");
    }
    if (task.properties.whole("random_seed", 0) != 0) {
        report.differs(element, "its random_seed is not used; each agent has a seed of its own");
    }
    for (const char* const option : {"resume_on_failure", "resume_on_interrupt"}) {
        if (is_sequence && task.properties.flag(option)) {
            report.differs(element,
                           "it has " + std::string{option} + "; here it always begins anew, in a new order");
        }
    }
    std::vector<Node> children = children_of(element);
    for (std::size_t index = 0; index < children.size(); ++index) {
        children[index].weight_json = weights[index];
    }
    return is_sequence ? shuffled_sequence(std::move(children))
                       : composite("RandomSelector", std::move(children), {flag_argument("fallback")});
}

/// The first child gives the result, and the second repeats beside it.
Node BeehaveConverter::parallel(Task task) {
    const long long turns = task.properties.whole("secondary_node_repeat_count", 0);
    if (task.element.children.size() != 2) {
        throw Unconvertible{"it has not two children"};
    }
    if (task.properties.flag("delay_mode")) {
        report.differs(
            task.element,
            "with delay_mode, theirs lets the second child finish; here that is halted when the first ends");
    }
    std::vector<Node> children = children_of(task.element);
    if (turns < 0) {
        children[1] = never_ticking(std::move(children[1]), Status::Running);
    } else if (turns == 0) {
        children[1] = decorator("Repeat", std::move(children[1]));
    } else {
        Node repeated =
            never_failing(decorator("Repeat", std::move(children[1]), {whole_argument("count", turns)}));
        children[1] = composite("MemSequence", list_of(std::move(repeated), always(Status::Running)));
    }
    return composite("ParallelThreshold", std::move(children),
                     {whole_argument("successes", 1), whole_argument("failures", 1)});
}

Node BeehaveConverter::unreset_child(const Element& element) {
    if (!resets_itself(element.children[0])) {
        report.differs(element,
                       "theirs does not reset its child as other nodes do, so that may lose or keep its "
                       "place; here each run starts afresh");
    }
    return only_child(element);
}

Node BeehaveConverter::plain_decorator(Task task) {
    const std::string& type = task.element.type;
    if (type == "UntilFailDecorator") {
        return never_failing(decorator("RepeatUntilFailure", unreset_child(task.element)));
    }
    const char* const forcing = type == "AlwaysFailDecorator" ? "ForceFailure" : "ForceSuccess";
    return decorator(type == "InverterDecorator" ? "Inverter" : forcing, only_child(task.element));
}

Node BeehaveConverter::repeater(Task task) {
    const long long count = task.properties.whole("repetitions", 1);
    Node child = only_child(task.element);
    return count < 1 ? never_ticking(std::move(child), Status::Success)
                     : decorator("RepeatUntilFailure", std::move(child), {whole_argument("count", count)});
}

Node BeehaveConverter::limiter(Task task) {
    const Element& element = task.element;
    const bool is_timed = element.type == "TimeLimiterDecorator";
    const double limit = task.properties.number(is_timed ? "wait_time" : "max_count", 0);
    if (element.children.size() > 1) {
        return beside_idle_children(element, always(Status::Failure));
    }
    Node child = only_child(element);
    if (limit <= 0) {
        return never_ticking(std::move(child), Status::Failure);
    }
    if (is_timed) {
        return decorator("LimitTime", std::move(child), {rounded_seconds(limit - microsecond)});
    }
    if (child.outcomes.runs && !element.children[0].children.empty()) {
        report.differs(
            element, "theirs halts only a leaf, so its child goes on from where it was; here that is halted");
    }
    return decorator("LimitTicks", std::move(child),
                     {whole_argument("ticks", static_cast<long long>(std::ceil(limit)))});
}

Node BeehaveConverter::delay(Task task) {
    Node wait = wait_node(seconds_argument(task.properties.number("wait_time", 0)));
    if (can_be_halted()) {
        report.differs(task.element,
                       "when it is interrupted, theirs keeps the time that it has waited; this begins anew");
    }
    return composite("MemSequence", list_of(std::move(wait), unreset_child(task.element)));
}

Node BeehaveConverter::cooldown(Task task) {
    const Argument seconds = seconds_argument(task.properties.number("wait_time", 0));
    report.differs(task.element,
                   "theirs counts only the frames in which it is ticked; this goes by the clock");
    return decorator("Cooldown", unreset_child(task.element), {seconds, text_argument("begins", "finish")});
}

}  // namespace graft::importer::godot

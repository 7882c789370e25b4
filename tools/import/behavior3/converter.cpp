#include "import/behavior3/converter.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/known.hpp"
#include "base/text.hpp"
#include "import/literals.hpp"
#include "import/names.hpp"

namespace graft::importer::behavior3 {

namespace {

/// Beyond this many nodes, a loop that is written out reads worse than one that takes more ticks.
constexpr std::size_t most_written_out = 8;

const std::string ends_in_error =
    "behavior3js returns its ERROR status, which no parent treats as a failure; here it fails";

/// The number of nodes in it, or more than can be written out if copies would not act as one node does.
std::size_t weight_of(const Node& node) {
    const bool may_remember = !node.tree.empty() || (node.origin != nullptr && !node.children.empty());
    std::size_t weight = may_remember ? most_written_out + 1 : 1;
    for (const Node& child : node.children) {
        weight += weight_of(child);
    }
    return weight;
}

/// `count` turns of the loop as siblings, which run within one tick as theirs do.
Node written_out(const std::string& loop, Node child, std::size_t count) {
    std::vector<Node> turns(count - 1, loop == "Repeat" ? decorator("ForceSuccess", child) : child);
    turns.push_back(std::move(child));
    Node made = composite(loop == "RepeatUntilSuccess" ? "MemSelector" : "MemSequence", std::move(turns));
    made.comment = loop + ", " + std::to_string(count) + " times with no tick between";
    return made;
}

class NodeConverter {
public:
    NodeConverter(const Source& source, const std::vector<Tree>& trees, Report& report)
        : source_(source), trees_(trees), report_(report) {}

    Node convert(const Element& element) {
        Node node = element.callee ? call(element) : by_name(element);
        const std::string& evident = element.callee ? source_.trees[*element.callee].name : node.type;
        std::string comment = element.label == evident ? "" : element.label;
        add_line(comment, element.description);
        if (node.origin != &element && !element.callee) {
            add_line(comment, unread_properties(element));
        }
        add_line(comment, node.comment);
        node.comment = comment;
        return node;
    }

private:
    static std::string unread_properties(const Element& element) {
        std::string lines;
        for (const Attribute& property : element.attributes) {
            if (property.name != "maxLoop" && property.name != "maxTime" && property.name != "milliseconds") {
                add_line(lines, property.as_comment());
            }
        }
        return lines;
    }

    std::vector<Node> children_of(const Element& element) {
        std::vector<Node> children;
        children.reserve(element.children.size());
        for (const Element& child : element.children) {
            children.push_back(convert(child));
        }
        return children;
    }

    Node call(const Element& element) {
        Node node = subtree_node(trees_[detail::known(element.callee)], {});
        if (!element.attributes.empty()) {
            report_.warn(element,
                         "has properties, which a subtree does not read; they are kept in its comment");
            for (const Attribute& property : element.attributes) {
                add_line(node.comment, property.as_comment());
            }
        }
        return node;
    }

    Node by_name(const Element& element) {
        static const std::map<std::string_view, std::string> composites{{"Sequence", "Sequence"},
                                                                        {"MemSequence", "MemSequence"},
                                                                        {"Priority", "Selector"},
                                                                        {"MemPriority", "MemSelector"}};
        static const std::map<std::string_view, Status> constants{{"Succeeder", Status::Success},
                                                                  {"Failer", Status::Failure},
                                                                  {"Runner", Status::Running},
                                                                  {"Error", Status::Failure}};
        const std::string& name = element.type;
        if (source_.models.contains(name)) {
            return custom(element);
        }
        if (const auto found = composites.find(name); found != composites.end()) {
            return composite(found->second, children_of(element));
        }
        if (const auto found = constants.find(name); found != constants.end() && element.children.empty()) {
            if (name == "Error") {
                report_.differs(element, ends_in_error);
            }
            return always(found->second);
        }
        if (name == "Wait" && element.children.empty()) {
            return wait(element);
        }
        const bool is_loop =
            name == "Repeater" || name == "RepeatUntilFailure" || name == "RepeatUntilSuccess";
        return is_loop || name == "Inverter" || name == "MaxTime" || name == "Limiter"
                   ? stock_decorator(element)
                   : custom(element);
    }

    Node custom(const Element& element) {
        const auto model = source_.models.find(element.type);
        Node node = game_node(element.type, model != source_.models.end() ? model->second.kind : element.kind,
                              element);
        if (element.kind == "tree") {
            node.type = element.label.empty() ? element.type : element.label;
            report_.warn(element, "runs a tree that is not in this file, so it is kept as the action " +
                                      detail::in_quotes(node.type) +
                                      "; export the whole project to get a SubTree");
        }
        for (const auto& [name, value] : element.attributes) {
            node.params.push_back({name, Argument::Form::Text, value});
        }
        node.children = children_of(element);
        return node;
    }

    /// Empty, with a warning, if the property is there but is no number.
    std::optional<double> number(const Element& element, const std::string& property, double otherwise) {
        const std::string_view text = trimmed(element.find(property).value_or(""));
        const std::optional<double> value = text.empty() ? otherwise : parse_float(text);
        if (!value) {
            report_.warn(element, "is kept as a node for the game to register, because its " + property +
                                      ", " + detail::in_quotes(text) + ", is not a number");
        }
        return value;
    }

    /// Theirs ends when its clock, which counts whole milliseconds, is past the limit.
    Node wait(const Element& element) {
        const auto milliseconds = number(element, "milliseconds", 0);
        return milliseconds ? wait_node(seconds_argument(std::floor(*milliseconds) + 1)) : custom(element);
    }

    Node stock_decorator(const Element& element) {
        if (element.children.size() > 1) {
            throw Refusal{element.location, subject_of(element) + " is a decorator, so it takes one child"};
        }
        if (element.children.empty()) {
            report_.differs(element, "it has no child, so " + ends_in_error);
            Node node = always(Status::Failure);
            node.comment = element.type + " without a child";
            return node;
        }
        if (element.type == "Inverter") {
            return decorator("Inverter", convert(element.children[0]));
        }
        const bool is_timed = element.type == "MaxTime";
        const auto limit = is_timed ? number(element, "maxTime", 0) : number(element, "maxLoop", -1);
        if (!limit) {
            return custom(element);
        }
        Node child = convert(element.children[0]);
        if (is_timed) {
            return max_time(element, std::move(child), *limit);
        }
        const auto count = static_cast<long long>(*limit < 0 ? -1 : std::ceil(std::min(*limit, 1e18)));
        return element.type == "Limiter" ? limiter(element, std::move(child), count)
                                         : loop(element, std::move(child), count);
    }

    Node max_time(const Element& element, Node child, double milliseconds) {
        if (child.outcomes.runs || milliseconds < 0) {
            report_.differs(
                element,
                "when the time is up, behavior3js ticks the child once more and then fails, even if the "
                "child succeeded; LimitTime fails without that tick");
        }
        return decorator("LimitTime", std::move(child), {seconds_argument(milliseconds)});
    }

    Node limiter(const Element& element, Node child, long long count) {
        if (count < 1) {
            report_.differs(
                element,
                "behavior3js needs a maxLoop of at least 1; here it fails without ticking its child");
            return never_ticking(std::move(child), Status::Failure);
        }
        report_.warn(
            element,
            "never limits in behavior3js, so it is left out and behaves differently from a runtime in which "
            "it does; to cap the child's runs, put it in a LimitRuns");
        add_line(child.comment, "Was below a Limiter of " + std::to_string(count) + ", which had no effect");
        return child;
    }

    Node loop(const Element& element, Node child, long long count) {
        const std::string type = element.type == "Repeater" ? "Repeat" : element.type;
        if (count == 0) {
            if (type != "Repeat") {
                report_.differs(element, "with a maxLoop of 0, " + ends_in_error);
            }
            return never_ticking(std::move(child), type == "Repeat" ? Status::Success : Status::Failure);
        }
        const bool goes_round = count != 1 && ((child.outcomes.succeeds && type != "RepeatUntilSuccess") ||
                                               (child.outcomes.fails && type != "RepeatUntilFailure"));
        if (goes_round && count > 0 &&
            static_cast<std::size_t>(count) <= most_written_out / weight_of(child)) {
            return written_out(type, std::move(child), static_cast<std::size_t>(count));
        }
        if (goes_round) {
            report_.differs(element, "behavior3js starts the child again within the same tick; " + type +
                                         " starts it on the next");
        }
        return decorator(type, std::move(child),
                         count > 0 ? Arguments{whole_argument("count", count)} : Arguments{});
    }

    const Source& source_;
    const std::vector<Tree>& trees_;
    Report& report_;
};

std::vector<Key> keys_for(const std::vector<Attribute>& properties) {
    UniqueNames names;
    std::vector<Key> keys;
    for (const auto& [name, value] : properties) {
        const std::string type{value.empty() ? "string" : type_suggested_by(value)};
        keys.push_back({names.take(key_name_for(name)), type, name, detail::known(literal_as(value, type))});
    }
    return keys;
}

}  // namespace

std::vector<Tree> convert(const Source& source, Report& report) {
    std::vector<Tree> trees = blank_trees(source);
    NodeConverter converter{source, trees, report};
    for (const std::size_t index : callees_first(source)) {
        const SourceTree& original = source.trees[index];
        trees[index].keys = keys_for(original.properties);
        trees[index].root = original.root ? converter.convert(*original.root) : empty_root(original, report);
    }
    return trees;
}

}  // namespace graft::importer::behavior3

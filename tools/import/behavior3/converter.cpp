#include "import/behavior3/converter.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/known.hpp"
#include "base/text.hpp"
#include "import/behavior3/limits.hpp"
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

const std::map<std::string_view, std::string> stock_composites{{"Sequence", "Sequence"},
                                                               {"MemSequence", "MemSequence"},
                                                               {"Priority", "Selector"},
                                                               {"MemPriority", "MemSelector"}};
const std::map<std::string_view, Status> stock_constants{{"Succeeder", Status::Success},
                                                         {"Failer", Status::Failure},
                                                         {"Runner", Status::Running},
                                                         {"Error", Status::Failure}};
const std::set<std::string_view> stock_decorators{
    "Inverter", "Limiter", "MaxTime", "Repeater", "RepeatUntilFailure", "RepeatUntilSuccess"};

/// Their clock counts whole milliseconds, and must be past a limit.
Argument just_past(double milliseconds) {
    return seconds_argument((std::floor(milliseconds) + 1) / 1000);
}

class NodeConverter {
public:
    NodeConverter(const Source& source, const std::vector<Tree>& trees, Report& report)
        : source_(source), trees_(trees), report_(report) {}

    Node convert(const Element& element) {
        Node node = element.is_custom && !element.callee ? custom(element) : known(element);
        const std::string& evident = element.callee ? source_.trees[*element.callee].name : node.type;
        std::string comment = element.label == evident ? "" : element.label;
        add_line(comment, element.description);
        add_line(comment, node.comment);
        node.comment = comment;
        return node;
    }

private:
    std::vector<Node> children_of(const Element& element) {
        std::vector<Node> children;
        children.reserve(element.children.size());
        for (const Element& child : element.children) {
            children.push_back(convert(child));
        }
        return children;
    }

    Node known(const Element& element) {
        try {
            Properties properties{element};
            Node node =
                element.callee ? subtree_node(trees_[*element.callee], {}) : stock(element, properties);
            properties.report_left(node, report_);
            return node;
        } catch (const Unconvertible& why) {
            report_.warn(element,
                         "is kept as a node for the game to register, because " + std::string{why.what()});
            return custom(element);
        }
    }

    /// If it throws Unconvertible, it does so before it converts any child.
    Node stock(const Element& element, Properties& properties) {
        const std::string& name = element.type;
        if (const auto found = stock_composites.find(name); found != stock_composites.end()) {
            return composite(found->second, children_of(element));
        }
        if (stock_decorators.contains(name)) {
            return stock_decorator(element, properties);
        }
        if (!element.children.empty()) {
            throw Unconvertible{"it has children"};
        }
        if (name == "Wait") {
            return wait_node(just_past(milliseconds_in(element, properties, "milliseconds", report_)));
        }
        if (name == "Error") {
            report_.differs(element, ends_in_error);
        }
        return always(stock_constants.at(name));
    }

    Node custom(const Element& element) {
        const auto model = source_.models.find(element.type);
        Node node = game_node(element.type, model != source_.models.end() ? model->second.kind : element.kind,
                              element);
        if (element.kind == "tree") {
            node.type = element.label.empty() ? element.type : element.label;
            report_.warn(element, "runs a tree that is in none of these files, so it is kept as the action " +
                                      detail::in_quotes(node.type) +
                                      "; import its file too, to get a SubTree");
        }
        for (const Attribute& property : element.attributes) {
            node.params.push_back({property.name, Argument::Form::Text, property.value});
        }
        node.children = children_of(element);
        return node;
    }

    Node stock_decorator(const Element& element, Properties& properties) {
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
        if (element.type == "MaxTime") {
            const double milliseconds = milliseconds_in(element, properties, "maxTime", report_);
            return max_time(element, convert(element.children[0]), milliseconds);
        }
        const long long count = turns_in(element, properties, report_);
        Node child = convert(element.children[0]);
        return element.type == "Limiter" ? limiter(element, std::move(child), count)
                                         : loop(element, std::move(child), count);
    }

    Node max_time(const Element& element, Node child, double milliseconds) {
        if (milliseconds <= 0) {
            report_.differs(element,
                            "behavior3js needs a maxTime above 0; here the child has no time to run");
        } else if (child.outcomes.runs && child.outcomes.succeeds) {
            report_.differs(element,
                            "a child that succeeds on the tick in which the time is up fails in behavior3js, "
                            "and succeeds here");
        }
        return decorator("LimitTime", std::move(child),
                         {just_past(milliseconds), flag_argument("last_tick")});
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
    for (const Attribute& property : properties) {
        const std::string& name = property.name;
        const std::string& value = property.value;
        const std::string type{value.empty() ? "string" : type_suggested_by(value)};
        keys.push_back({names.take(key_name_for(name)), type, name, detail::known(literal_as(value, type))});
    }
    return keys;
}

}  // namespace

bool is_stock(std::string_view type) {
    return type == "Wait" || stock_composites.contains(type) || stock_constants.contains(type) ||
           stock_decorators.contains(type);
}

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

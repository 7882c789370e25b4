#include "language/reader/extent.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "language/reader/source_tree.hpp"
#include "language/source/fingerprint.hpp"

namespace graft::detail {

namespace {

std::size_t parts_of_literal(JsonRef literal) {
    // A list or an object may be of a game's type, in which each few bytes can become a value.
    return literal.size() > 0 ? literal.as_written().size() / limits::expression_bytes_in_part
                              : literal.text().size() / limits::text_bytes_in_part;
}

std::size_t parts_of_argument(const Argument& argument) {
    return 1 + (argument.form == Argument::Form::Expression
                    ? argument.value.text().size() / limits::expression_bytes_in_part
                    : parts_of_literal(argument.value));
}

class Survey {
public:
    explicit Survey(Extent& extent) : extent_(extent) {}

    /// `place` is the field that holds the object, or the list that it is in.
    void visit(JsonRef object, std::string_view place, std::size_t depth) {
        if (culprit || !object.is_object() ||
            ((place == "children" || place == "services") && is_disabled(object))) {
            return;
        }
        if (place == "services" || place == "states") {
            extent_.parts += limits::parts_in_service_or_state;
            ++extent_.services_and_states;
        } else if (place != "transitions") {
            ++extent_.nodes;
            extent_.depth = std::max(extent_.depth, ++depth);
        }
        if (!extent_.excess().empty()) {
            culprit = object;
        }
        for (const JsonRef field : object) {
            visit_field(field, depth);
        }
    }

    JsonRef culprit;

private:
    void visit_field(JsonRef field, std::size_t depth) {
        const std::string_view name = field.name();
        if (name == "child" || name == "enter" || name == "exit" || name == "when" || name == "do") {
            visit(field, name, depth);
        } else if (name == "children" || name == "services" || name == "states" || name == "transitions") {
            for (const JsonRef member : field) {
                visit(member, name, depth);
            }
        }
    }

    Extent& extent_;
};

}  // namespace

JsonRef survey(JsonRef root, Extent& extent) {
    Survey walk{extent};
    walk.visit(root, "root", 0);
    return walk.culprit;
}

std::string_view Extent::excess() const {
    if (depth > limits::node_depth) {
        return "nodes are nested deeper than the limit of 256 levels, subtrees included";
    }
    if (nodes > limits::nodes) {
        return "the tree has more than the limit of 200,000 nodes, with its subtrees";
    }
    if (parts > limits::parts) {
        return "the tree has more than the limit of 5,000,000 parts, with its subtrees: its keys, params, "
               "services, states, transitions and texts are too many or too long";
    }
    return {};
}

std::size_t parts_of(const SourceNode& node) {
    const NodeIdentity& identity = node.identity;
    std::size_t parts =
        parts_of(node.keys) + parts_of_literal(node.json.find("was")) +
        (node.weight ? parts_of_argument(*node.weight) : 0) +
        ((identity.id.size() + identity.label.size() + identity.subtree.size()) / limits::text_bytes_in_part);
    for (const Argument& argument : node.arguments) {
        parts += parts_of_argument(argument);
    }
    return parts;
}

std::size_t parts_of(const SourceTransition& transition) {
    return limits::parts_in_key_or_transition + transition.rule.except.size() +
           (transition.when.text().size() / limits::expression_bytes_in_part);
}

std::size_t parts_of(const std::vector<KeyDeclaration>& keys) {
    std::size_t parts = 0;
    for (const KeyDeclaration& key : keys) {
        parts += limits::parts_in_key_or_transition + (key.field.name().size() / limits::text_bytes_in_part) +
                 parts_of_literal(key.field.find("default")) + parts_of_literal(key.field.find("was"));
    }
    return parts;
}

}  // namespace graft::detail

#include "language/lint/linted_tree.hpp"

#include <utility>

#include "base/text.hpp"

namespace graft::detail {

LintedTree::LintedTree(const LinkedTree& tree, std::span<const SourceNode* const> sources, Problems& problems)
    : tree_(tree), sources_(sources), problems_(problems), one_tick_roots_(sources.size(), no_node) {
    for (NodeIndex index = 1; index < size(); ++index) {
        const Node& below = node(index);
        const Role above = node(below.parent).role();
        const bool is_hook = above == Role::State && below.identity.label != "child";
        const bool is_when =
            above == Role::Machine && below.role() != Role::State && below.type->kind != NodeKind::Service;
        if (is_hook || is_when) {
            one_tick_roots_[index] = index;
        } else if (above != Role::SubTree) {
            one_tick_roots_[index] = one_tick_roots_[below.parent];
        }
    }
}

bool LintedTree::is(NodeIndex index, std::string_view builtin) const {
    const NodeType& type = *node(index).type;
    return type.origin == Origin::Builtin && type.name == builtin;
}

JsonRef LintedTree::literal(NodeIndex index, std::string_view param) const {
    for (const Argument& argument : source(index).arguments) {
        if (argument.form == Argument::Form::Literal && argument.field.name() == param) {
            return argument.value;
        }
    }
    return {};
}

std::optional<double> LintedTree::weight(NodeIndex index) const {
    const std::optional<Argument>& given = source(index).weight;
    if (!given) {
        return 1;
    }
    return given->form == Argument::Form::Literal ? std::optional{given->value.number()} : std::nullopt;
}

std::string_view LintedTree::one_tick_field(NodeIndex index) const {
    const NodeIndex root = one_tick_roots_[index];
    return root != no_node ? source(root).json.name() : std::string_view{};
}

std::string LintedTree::name(NodeIndex index) const {
    return in_quotes(source(index).json.find("type").text());
}

Note LintedTree::where_is(NodeIndex index) const {
    return {name(index) + " is", node(index).location()};
}

void LintedTree::warn(Warning kind, JsonRef object, std::string message, std::vector<Note> notes,
                      std::string_view field) const {
    if (!silences(object, kind)) {
        problems_.warning(kind, field.empty() ? object.location() : object.find(field).name_location(),
                          std::move(message), std::move(notes));
    }
}

void LintedTree::warn(Warning kind, NodeIndex index, std::string message, std::vector<Note> notes,
                      std::string_view field) const {
    warn(kind, source(index).json, std::move(message), std::move(notes), field);
}

bool silences(JsonRef object, Warning kind) {
    bool is_listed = false;
    for (const JsonRef name : object.find("silence")) {
        is_listed = is_listed || name.text() == name_of(kind);
    }
    return is_listed;
}

}  // namespace graft::detail

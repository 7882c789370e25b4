#include "language/lint/linted_tree.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace graft::detail {
namespace {

std::optional<double> literal_number(const ValueType& type, const void* value) {
    const ValueKind kind = type.id.kind;
    if (kind == ValueKind::Bool) {
        return *static_cast<const bool*>(value) ? 1 : 0;
    }
    return kind == ValueKind::Int || kind == ValueKind::Float ? std::optional{number_at(value, kind)}
                                                              : std::nullopt;
}

}  // namespace

LintedTree::LintedTree(const LinkedTree& tree, std::span<const SourceNode* const> sources,
                       const Catalog& catalog, Problems& problems)
    : tree_(tree),
      sources_(sources),
      catalog_(catalog),
      problems_(problems),
      one_tick_roots_(sources.size(), no_node) {
    for (NodeIndex index = 1; index < size(); ++index) {
        const Node& below = node(index);
        const Node& above = node(below.parent);
        const bool is_hook = above.is_state() && below.identity.label != "child";
        const bool is_when = above.is_machine() && !below.is_state() && below.type->kind != NodeKind::Service;
        if (is_hook || is_when) {
            one_tick_roots_[index] = index;
        } else if (!above.is_subtree()) {
            one_tick_roots_[index] = one_tick_roots_[below.parent];
        }
    }
    cases_.reserve(size());
    for (NodeIndex index = 0; index < size(); ++index) {
        cases_.push_back(find_case(index));
    }
}

const ResultsCase* LintedTree::find_case(NodeIndex index) const {
    for (const ResultsCase& special : node(index).type->traits.results_if) {
        const ParamFacts given = param(index, special.param);
        const bool fits =
            (special.is == ParamIs::True && given.literal.value_or(0) != 0) ||
            (special.is == ParamIs::AtMost && given.literal && *given.literal <= special.limit) ||
            (special.is == ParamIs::Absent && !given.is_given) ||
            (special.is == ParamIs::Bound && given.is_bound);
        if (fits) {
            return &special;
        }
    }
    return nullptr;
}

const Results& LintedTree::results(NodeIndex index) const {
    static const Results unknown;
    const std::optional<Results>& usual = node(index).type->traits.results;
    if (cases_[index] != nullptr) {
        return cases_[index]->results;
    }
    return usual ? *usual : unknown;
}

ParamFacts LintedTree::param(NodeIndex index, std::string_view name) const {
    for (const Argument& argument : source(index).arguments) {
        if (argument.field.name() != name) {
            continue;
        }
        if (argument.form != Argument::Form::Literal) {
            return {.is_given = true, .is_bound = true};
        }
        const Value& value = argument.literal;
        return {.is_given = true,
                .literal = value ? literal_number(value.type(), value.data()) : std::nullopt};
    }
    const ParamDefinition* declared = node(index).type->find_param(name);
    if (declared == nullptr || declared->default_value == nullptr) {
        return {};
    }
    return {.is_given = true,
            .literal = literal_number(*catalog_.type_of(*declared), declared->default_value)};
}

std::optional<double> LintedTree::weight(NodeIndex index) const {
    const std::unique_ptr<const Argument>& given = source(index).weight;
    if (!given) {
        return 1;
    }
    return given->form == Argument::Form::Literal ? std::optional{given->value.number()} : std::nullopt;
}

bool LintedTree::may_commit(NodeIndex index) const {
    const auto site = std::ranges::lower_bound(tree_.mount_sites, index);
    return node(index).may_commit || (site != tree_.mount_sites.end() && tree_.encloses(index, *site));
}

NodeIndex LintedTree::child_of_state(NodeIndex state) const {
    for (const NodeIndex below : node(state).children) {
        if (node(below).identity.label == "child") {
            return below;
        }
    }
    return no_node;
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
                      std::string_view field, const Repair& repair) const {
    if (!silences(object, kind) && problems_.takes_warnings()) {
        problems_.warning(kind, field.empty() ? object.location() : object.find(field).name_location(),
                          std::move(message), std::move(notes),
                          repair ? std::optional{repair()} : std::nullopt);
    }
}

void LintedTree::warn(Warning kind, NodeIndex index, std::string message, std::vector<Note> notes,
                      std::string_view field, const Repair& repair) const {
    warn(kind, source(index).json, std::move(message), std::move(notes), field, repair);
}

bool silences(JsonRef object, Warning kind) {
    bool is_listed = false;
    for (const JsonRef name : object.find("silence")) {
        is_listed = is_listed || name.text() == name_of(kind);
    }
    return is_listed;
}

}  // namespace graft::detail

// One tree file, checked for shape. Names of keys and subtrees are not yet resolved, because they depend
// on where the file is used.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "language/reader/extent.hpp"
#include "language/reader/node_fields.hpp"
#include "language/source/document.hpp"
#include "language/source/kept_diagnostics.hpp"
#include "types/node_type.hpp"
#include "types/value.hpp"

namespace graft::detail {

/// What a file gives a param or a weight.
struct Argument {
    enum class Form : std::uint8_t { Literal, Key, Expression };

    Form form = Form::Literal;
    /// The field of `params`.
    JsonRef field;
    /// The literal, or the text of the key's name or of the expression.
    JsonRef value;
    /// Null for a param that the type does not declare.
    const ParamDefinition* spec = nullptr;
    /// Set when the declaration alone says which type the literal has.
    Value literal{};
};

struct KeyDeclaration {
    JsonRef field;
    /// Null if the declaration was refused.
    Value initial;
};

/// One member of a file's `events`.
struct EventDeclaration {
    struct Field {
        String name;
        /// It is null if the type was refused.
        const ValueType* type;
        std::uint64_t hash = name_hash(name);

        friend bool operator==(const Field&, const Field&) = default;
    };

    String name;
    /// They are in order of name.
    Vector<Field> fields;
    std::optional<Time> keep;
    KeptLocation location;

    /// Returns null if there is no such field.
    [[nodiscard]] const Field* find_field(std::string_view field) const {
        const auto found =
            std::ranges::find_if(fields, [&](const Field& each) { return each.name == field; });
        return found != fields.end() ? &*found : nullptr;
    }
};

/// The events are filed by the hashes of their names.
using EventDeclarations = Map<std::uint64_t, EventDeclaration>;

struct SourceTransition {
    TransitionRule rule;
    /// The text of `when`, if it is an expression.
    JsonRef when;
    JsonRef json;
};

/// A node, a service or a state.
struct SourceNode {
    JsonRef json;
    /// Null if it was refused; its children are still checked.
    const NodeType* type = nullptr;
    NodeIdentity identity;
    int line = 1;
    int column = 1;

    std::vector<Argument> arguments;
    std::unique_ptr<const Argument> weight;
    std::vector<KeyDeclaration> keys;
    std::vector<SourceNode> services;
    std::vector<SourceNode> children;
    Time interval{};
    Time jitter{};
    /// A machine's or a state's.
    std::vector<SourceTransition> transitions;
    /// A SubTree has this place among its file's `subtrees`.
    std::optional<std::uint32_t> subtree_use;
    /// Or else this is the binding to the key that holds its tree.
    std::unique_ptr<const Argument> tree_key;
    Abort abort;
    bool is_forced = false;
    bool runs_on_start = false;
    bool is_final = false;
};

struct SubtreeUse {
    std::string path;
    JsonRef field;
    /// That of the SubTree node; the root's is 1.
    std::size_t depth = 0;
};

struct SourceTree {
    std::unique_ptr<const Document> document;
    std::vector<KeyDeclaration> blackboard;
    std::vector<KeyDeclaration> shared;
    std::vector<KeyDeclaration> globals;
    /// This is empty for a file without `events`, which may name any.
    std::optional<EventDeclarations> events;
    /// A whole `blackboard`, `shared`, `globals` or `events` was refused, so an unknown key may be one of
    /// those.
    bool has_lost_keys = false;
    SourceNode root;
    /// Without its subtrees.
    Extent extent;
    std::vector<SubtreeUse> subtrees;
};

}  // namespace graft::detail

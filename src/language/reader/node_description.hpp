// What an outline says of one node's text. It takes any JSON, since outlines also show what was not compiled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <graft/outline.hpp>

#include "language/schema/tree_schema.hpp"
#include "language/source/document.hpp"

namespace graft::detail {

/// A node, a service or a state, where its parent's text has it.
struct WrittenMember {
    enum class Place : std::uint8_t { Child, Service, State, InState };

    JsonRef json;
    Place place = Place::Child;
    bool is_disabled = false;
};

/// Each reference is to an object in the file, and is null if there is no such one.
struct TransitionDescription {
    std::shared_ptr<const WrittenTransition> written;
    /// Null for one of the machine's own.
    JsonRef state;
    JsonRef target;
    JsonRef predicate;
    JsonRef action;
    std::vector<JsonRef> except;
};

struct NodeDescription {
    std::shared_ptr<const WrittenNode> written;
    std::vector<WrittenMember> members;
    /// A machine's, and those of its states.
    std::vector<TransitionDescription> transitions;
};

/// The type that the reader would give it, or an assumed one.
[[nodiscard]] const NodeType& likely_type(const WrittenMember& member, const Catalog& catalog);

[[nodiscard]] TypeFacts describe_type(const NodeType& type, const Catalog& catalog);

/// `of_type` describes `type`. It stops at one transition more than `most_transitions`, since a small file
/// can hold millions.
[[nodiscard]] NodeDescription describe_node(const WrittenMember& member, const NodeType& type,
                                            std::shared_ptr<const TypeFacts> of_type,
                                            std::size_t most_transitions, TreeSchema& schema);

}  // namespace graft::detail

// What the classes of graft/outline.hpp hold.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <graft/blackboard.hpp>
#include <graft/diagnostics.hpp>
#include <graft/handles.hpp>
#include <graft/node_kind.hpp>
#include <graft/status.hpp>
#include <graft/text_range.hpp>
#include <graft/time.hpp>
#include <graft/traits.hpp>

namespace graft {

class OutlineArgument;
class OutlineEvent;
class OutlineFile;
class OutlineKey;
class OutlineNode;
class OutlineScope;
class OutlineTransition;

namespace detail {

struct ArgumentFacts {
    std::string name;
    std::string text;
    bool is_key = false;
    bool is_expression = false;
};

/// What is the same in every use of a transition's file.
struct WrittenTransition {
    std::string target_name;
    std::optional<Status> finish;
    std::string event;
    std::string on;
    std::optional<Time> after;
    std::optional<Time> held_for;
    bool goes_back = false;
    bool is_forced = false;
    std::string when_expression;
    std::string comment;
    std::string editor;
    Location location;
    TextRange range;
};

struct TransitionFacts {
    std::shared_ptr<const WrittenTransition> written;
    NodeIndex target = no_node;
    std::vector<NodeIndex> except;
    NodeIndex when_predicate = no_node;
    NodeIndex action = no_node;
};

/// What is the same for every node of a type.
struct TypeFacts {
    std::string description;
    NodeTraits traits;
    std::vector<OutlineArgument> defaults;
};

/// What is the same in every use of a node's file.
struct WrittenNode {
    std::string type;
    std::shared_ptr<const TypeFacts> of_type;
    NodeKind kind = NodeKind::Action;
    bool is_builtin = false;
    bool is_registered = false;
    bool is_disabled = false;
    bool is_machine = false;
    bool is_state = false;
    bool is_final = false;
    bool is_forced = false;
    bool runs_on_start = false;
    std::string id;
    std::string label;
    std::string comment;
    std::string editor;
    Location location;
    TextRange range;
    std::vector<OutlineArgument> params;
    std::shared_ptr<const OutlineArgument> weight;
    std::string abort;
    std::string subtree;
    std::string subtree_key;
    Time interval{};
    Time jitter{};
};

/// The lists of a node that has disabled members, with those.
struct WrittenMembers {
    std::vector<NodeIndex> children;
    std::vector<NodeIndex> services;
};

struct NodeFacts {
    std::shared_ptr<const WrittenNode> written;
    NodeIndex parent = no_node;
    std::vector<NodeIndex> children;
    std::vector<NodeIndex> services;
    bool is_predicate = false;
    std::size_t guard_length = 0;
    std::vector<OutlineTransition> transitions;
    std::shared_ptr<const WrittenMembers> members;
};

struct KeyFacts {
    std::string name;
    std::string type;
    std::string alias_of;
};

struct ScopeFacts {
    Scope kind = Scope::Node;
    NodeIndex owner = no_node;
    std::vector<OutlineKey> keys;
};

struct EventFacts {
    std::string name;
    std::vector<OutlineKey> fields;
    std::optional<Time> keep;
};

struct FileFacts {
    std::string path;
    std::string comment;
    std::string editor;
};

struct OutlineFacts {
    std::string path;
    std::vector<OutlineNode> nodes;
    std::vector<OutlineNode> disabled_nodes;
    std::vector<OutlineScope> scopes;
    std::vector<OutlineFile> files;
    std::vector<OutlineEvent> events;
    bool is_truncated = false;
};

}  // namespace detail

}  // namespace graft

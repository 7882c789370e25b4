// A tree as its files describe it, for debuggers, overlays, diagrams and editors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <graft/blackboard.hpp>
#include <graft/detail/outline_facts.hpp>
#include <graft/diagnostics.hpp>
#include <graft/fwd.hpp>
#include <graft/handles.hpp>
#include <graft/node_kind.hpp>
#include <graft/status.hpp>
#include <graft/text_range.hpp>
#include <graft/time.hpp>
#include <graft/traits.hpp>

namespace graft {

/// A param or a weight, as the file gives it.
class OutlineArgument {
public:
    [[nodiscard]] const std::string& name() const noexcept { return facts_.name; }
    /// A literal as JSON, or the key's name, or the expression.
    [[nodiscard]] const std::string& text() const noexcept { return facts_.text; }
    [[nodiscard]] bool is_key() const noexcept { return facts_.is_key; }
    [[nodiscard]] bool is_expression() const noexcept { return facts_.is_expression; }

private:
    friend struct detail::Access;
    explicit OutlineArgument(detail::ArgumentFacts facts) : facts_(std::move(facts)) {}

    detail::ArgumentFacts facts_;
};

class OutlineTransition {
public:
    /// The state that it enters; no_node if it has no `to`, or if there is no such state.
    [[nodiscard]] NodeIndex target() const noexcept { return facts_.target; }
    /// The name is its `to`, as written.
    [[nodiscard]] const std::string& target_name() const noexcept { return written().target_name; }
    [[nodiscard]] std::optional<Status> finish() const noexcept { return written().finish; }
    /// Whether its target is the last state other than the current one.
    [[nodiscard]] bool goes_back() const noexcept { return written().goes_back; }
    [[nodiscard]] bool is_forced() const noexcept { return written().is_forced; }
    /// Its `do` is a child of the machine, or no_node.
    [[nodiscard]] NodeIndex action() const noexcept { return facts_.action; }

    /// The states in which a machine's own transition is skipped.
    [[nodiscard]] const std::vector<NodeIndex>& except() const noexcept { return facts_.except; }

    // Each trigger is empty if the transition has no such one.
    [[nodiscard]] const std::string& event() const noexcept { return written().event; }
    /// It is "success", "failure" or "done".
    [[nodiscard]] const std::string& on() const noexcept { return written().on; }
    [[nodiscard]] std::optional<Time> after() const noexcept { return written().after; }
    /// This is its `for`.
    [[nodiscard]] std::optional<Time> held_for() const noexcept { return written().held_for; }
    [[nodiscard]] const std::string& when_expression() const noexcept { return written().when_expression; }
    /// The predicate is a child of the machine, or no_node.
    [[nodiscard]] NodeIndex when_predicate() const noexcept { return facts_.when_predicate; }

    [[nodiscard]] const std::string& comment() const noexcept { return written().comment; }
    /// Its `editor` field as JSON, without blanks and comments; empty if it has none.
    [[nodiscard]] const std::string& editor() const noexcept { return written().editor; }
    [[nodiscard]] const Location& location() const noexcept { return written().location; }
    /// Its object in the file of location().
    [[nodiscard]] const TextRange& range() const noexcept { return written().range; }

private:
    friend struct detail::Access;
    explicit OutlineTransition(detail::TransitionFacts facts) : facts_(std::move(facts)) {}

    [[nodiscard]] const detail::WrittenTransition& written() const noexcept { return *facts_.written; }

    detail::TransitionFacts facts_;
};

/// A node, a service or a state. A state is a composite of the type "State".
class OutlineNode {
public:
    [[nodiscard]] const std::string& type() const noexcept { return written().type; }
    [[nodiscard]] NodeKind kind() const noexcept { return written().kind; }
    [[nodiscard]] bool is_builtin() const noexcept { return written().is_builtin; }
    /// False if the registry has no such type. Then kind() is a guess from its place and its fields.
    [[nodiscard]] bool is_registered() const noexcept { return written().is_registered; }
    /// The description is its type's, from the registry.
    [[nodiscard]] const std::string& description() const noexcept { return written().of_type->description; }
    /// All nodes of one type in one outline share this object. A type that is not registered declares
    /// nothing.
    [[nodiscard]] const NodeTraits& traits() const noexcept { return written().of_type->traits; }
    /// These are the params for which its type has a default, whether or not the file gives them.
    [[nodiscard]] const std::vector<OutlineArgument>& defaults() const noexcept {
        return written().of_type->defaults;
    }
    [[nodiscard]] const std::string& id() const noexcept { return written().id; }
    [[nodiscard]] const std::string& comment() const noexcept { return written().comment; }
    /// Its `editor` field as JSON, without blanks and comments; empty if it has none.
    [[nodiscard]] const std::string& editor() const noexcept { return written().editor; }
    /// All uses of a subtree share it.
    [[nodiscard]] const Location& location() const noexcept { return written().location; }
    /// Its object in the file of location().
    [[nodiscard]] const TextRange& range() const noexcept { return written().range; }
    /// The params are those that the file gives, in its order.
    [[nodiscard]] const std::vector<OutlineArgument>& params() const noexcept { return written().params; }
    /// Returns null unless the file gives a weight.
    [[nodiscard]] const OutlineArgument* weight() const noexcept { return written().weight.get(); }
    /// It is "none", "self", "lower_priority" or "both".
    [[nodiscard]] const std::string& abort() const noexcept { return written().abort; }

    [[nodiscard]] bool is_forced() const noexcept { return written().is_forced; }

    /// The root has no_node.
    [[nodiscard]] NodeIndex parent() const noexcept { return facts_.parent; }
    /// A SubTree's is the root of its file. A machine's are its states, then its transitions' nodes.
    [[nodiscard]] const std::vector<NodeIndex>& children() const noexcept { return facts_.children; }
    [[nodiscard]] const std::vector<NodeIndex>& services() const noexcept { return facts_.services; }
    // These two also list the disabled members, each at its place in the file.
    [[nodiscard]] const std::vector<NodeIndex>& written_children() const noexcept {
        return facts_.members ? facts_.members->children : facts_.children;
    }
    [[nodiscard]] const std::vector<NodeIndex>& written_services() const noexcept {
        return facts_.members ? facts_.members->services : facts_.services;
    }
    /// Whether it is itself marked `disabled`.
    [[nodiscard]] bool is_disabled() const noexcept { return written().is_disabled; }
    [[nodiscard]] bool is_predicate() const noexcept { return facts_.is_predicate; }
    /// How many leading children make up its guard.
    [[nodiscard]] std::size_t guard_length() const noexcept { return facts_.guard_length; }

    /// For a SubTree that runs the tree in a key, that key; otherwise empty.
    [[nodiscard]] const std::string& subtree_key() const noexcept { return written().subtree_key; }

    /// For a SubTree that names a file, its `tree`; otherwise empty.
    [[nodiscard]] const std::string& subtree() const noexcept { return written().subtree; }
    // Only a service has these three.
    [[nodiscard]] Time interval() const noexcept { return written().interval; }
    [[nodiscard]] bool runs_on_start() const noexcept { return written().runs_on_start; }
    [[nodiscard]] Time jitter() const noexcept { return written().jitter; }

    [[nodiscard]] bool is_machine() const noexcept { return written().is_machine; }
    [[nodiscard]] bool is_state() const noexcept { return written().is_state; }
    [[nodiscard]] bool is_final() const noexcept { return written().is_final; }
    /// A state's name; for a state's node, "enter", "child" or "exit"; otherwise empty.
    [[nodiscard]] const std::string& label() const noexcept { return written().label; }
    /// The transitions are a machine's own, or a state's.
    [[nodiscard]] const std::vector<OutlineTransition>& transitions() const noexcept {
        return facts_.transitions;
    }

private:
    friend struct detail::Access;
    explicit OutlineNode(detail::NodeFacts facts) : facts_(std::move(facts)) {}

    [[nodiscard]] const detail::WrittenNode& written() const noexcept { return *facts_.written; }

    detail::NodeFacts facts_;
};

class OutlineKey {
public:
    [[nodiscard]] const std::string& name() const noexcept { return facts_.name; }
    /// The type is empty if its declaration has an error.
    [[nodiscard]] const std::string& type() const noexcept { return facts_.type; }
    /// For a subtree's key that is another name for one of its callers': that key's name. Otherwise empty.
    [[nodiscard]] const std::string& alias_of() const noexcept { return facts_.alias_of; }

private:
    friend struct detail::Access;
    explicit OutlineKey(detail::KeyFacts facts) : facts_(std::move(facts)) {}

    detail::KeyFacts facts_;
};

/// The keys of one `blackboard` in one use of its file, or of one file's `shared` or `globals`.
class OutlineScope {
public:
    [[nodiscard]] Scope kind() const noexcept { return facts_.kind; }
    /// The node that declares it or, for a file's, the SubTree that uses the file. no_node for the top
    /// file's, and for shared keys and globals.
    [[nodiscard]] NodeIndex owner() const noexcept { return facts_.owner; }
    /// The keys are in order of name.
    [[nodiscard]] const std::vector<OutlineKey>& keys() const noexcept { return facts_.keys; }

private:
    friend struct detail::Access;
    explicit OutlineScope(detail::ScopeFacts facts) : facts_(std::move(facts)) {}

    detail::ScopeFacts facts_;
};

/// An event that a file of the tree declares.
class OutlineEvent {
public:
    [[nodiscard]] const std::string& name() const noexcept { return facts_.name; }
    [[nodiscard]] const std::vector<OutlineKey>& fields() const noexcept { return facts_.fields; }
    [[nodiscard]] std::optional<Time> keep() const noexcept { return facts_.keep; }

private:
    friend struct detail::Access;
    explicit OutlineEvent(detail::EventFacts facts) : facts_(std::move(facts)) {}

    detail::EventFacts facts_;
};

class OutlineFile {
public:
    [[nodiscard]] const std::string& path() const noexcept { return facts_.path; }
    [[nodiscard]] const std::string& comment() const noexcept { return facts_.comment; }
    /// Its `editor` field as JSON, without blanks and comments; empty if it has none.
    [[nodiscard]] const std::string& editor() const noexcept { return facts_.editor; }

private:
    friend struct detail::Access;
    explicit OutlineFile(detail::FileFacts facts) : facts_(std::move(facts)) {}

    detail::FileFacts facts_;
};

/// One version of a tree, with its subtrees expanded. It never changes, outlasts reloads and its world, is
/// cheap to copy, and may be read from any thread.
class Outline {
public:
    /// Makes an empty outline.
    Outline() : facts_(std::make_shared<const detail::OutlineFacts>()) {}

    /// The tree's top file.
    [[nodiscard]] const std::string& path() const noexcept { return facts_->path; }
    /// The nodes are in tree order: the root, its services, then each child with all that is below it.
    [[nodiscard]] const std::vector<OutlineNode>& nodes() const noexcept { return facts_->nodes; }
    /// The disabled members, and all that is below them in their files. Their indexes follow those of
    /// nodes().
    [[nodiscard]] const std::vector<OutlineNode>& disabled_nodes() const noexcept {
        return facts_->disabled_nodes;
    }
    /// The node may be of either list.
    [[nodiscard]] const OutlineNode& operator[](NodeIndex node) const {
        return node < nodes().size() ? nodes()[node] : disabled_nodes()[node - nodes().size()];
    }
    /// World::blackboard() takes an index of this list.
    [[nodiscard]] const std::vector<OutlineScope>& scopes() const noexcept { return facts_->scopes; }
    /// The events are in order of name.
    [[nodiscard]] const std::vector<OutlineEvent>& events() const noexcept { return facts_->events; }
    /// The top file, then those of its subtrees. Empty if the top file is not JSON.
    [[nodiscard]] const std::vector<OutlineFile>& files() const noexcept { return facts_->files; }
    /// Whether it lacks some disabled or refused nodes or transitions, for being past the limits of a tree.
    [[nodiscard]] bool is_truncated() const noexcept { return facts_->is_truncated; }

    /// Whether both are the same version of the same tree of the same world.
    friend bool operator==(const Outline&, const Outline&) = default;

private:
    friend struct detail::Access;
    explicit Outline(detail::OutlineFacts facts)
        : facts_(std::make_shared<const detail::OutlineFacts>(std::move(facts))) {}

    std::shared_ptr<const detail::OutlineFacts> facts_;
};

}  // namespace graft

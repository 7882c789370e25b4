#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <graft/node_info.hpp>

#include "base/string.hpp"
#include "language/reader/node_fields.hpp"
#include "types/node_type.hpp"

namespace graft::detail {

using ScopeIndex = std::uint32_t;
inline constexpr ScopeIndex no_scope = std::numeric_limits<ScopeIndex>::max();
/// Stands for KeyTable::top in a Blackboard, which outlasts any one table.
inline constexpr ScopeIndex top_scope = no_scope - 1;
/// Stands for the shared keys alone.
inline constexpr ScopeIndex group_scope = no_scope - 2;

struct Transition : TransitionRule {
    const Term* when = nullptr;
    /// With `for`, this key holds the time since which `when` has been true. It is not written while that is
    /// false.
    const KeyRef* true_since = nullptr;
};

/// What only a machine or a state has. A machine's children are its states, then the nodes of its
/// transitions.
struct MachineRules {
    Vector<Transition> transitions;
    bool is_final = false;
    bool has_timers = false;
};

struct KeySlot;

/// A literal or an expression that a SubTree puts in a key of its file.
struct SubtreeArgument {
    const KeySlot* key = nullptr;
    /// This is null for a literal, which is the key's default.
    const Term* expression = nullptr;
};

/// A param that stands for a field of the node's event.
struct FieldBinding {
    std::uint64_t field;
    /// This gives the value to send or, if there is a `key` to write, reads the field.
    const Term* value;
    const KeyRef* key;
};

/// What a SubTree that runs the tree in a key has.
struct MountSite {
    /// It is null after an error.
    const KeyRef* key;
    /// This private key holds the last path that the world has tried to mount here.
    const KeyRef* tried;
    /// It tells the site from others, whatever is mounted at those: "/1/0" is the first in the tree at the
    /// second.
    String address;
};

/// Where an agent's block holds what belongs to one node.
struct NodeLayout {
    /// The cursor of the strand that it is in.
    std::uint32_t cursor = 0;
    /// For a node with hooks: its children's cursors, side by side.
    std::uint32_t child_cursors = 0;
    std::uint32_t state = 0;
    std::uint32_t memory = 0;
    std::uint32_t service_timer = 0;
    /// The remembered results of the guards at and below it, one byte each.
    std::uint32_t guards_begin = 0;
    std::uint32_t guards_end = 0;
};

/// One node, service or state of a compiled tree. Ticking works from Instructions, and seldom looks here.
struct Node {
    const NodeType* type = nullptr;
    NodeIdentity identity;
    const String* file = nullptr;
    int line = 1;
    int column = 1;

    NodeIndex parent = no_node;
    /// Among its parent's children, or services.
    std::uint32_t rank = 0;
    /// The index after its last descendant.
    NodeIndex end = 0;
    Vector<NodeIndex> children;
    Vector<NodeIndex> services;

    /// Where its look-ups start.
    ScopeIndex scope = no_scope;
    Abort abort;
    bool is_predicate = false;
    /// It is a predicate that tests for an event, with no inverter between the two.
    bool is_trigger = false;
    /// It is a condition that can be tested an extra time without anyone noticing.
    bool is_pure = false;
    /// An expression among its params reads the clock, or draws a number.
    bool has_volatile_params = false;
    /// Watching it could fire.
    bool is_watchable = false;
    /// Watching it could fire, or works out a subtree's arguments.
    bool needs_watch = false;
    /// A watch of it passes a gate: a decorator that may refuse its child without saying so beforehand.
    bool has_gate = false;
    /// How many leading children make up its guard.
    std::uint32_t guard_length = 0;
    bool guard_has_trigger = false;
    bool guard_has_pure_member = false;
    /// It is a sequence whose guard acts even during a commitment.
    bool is_forced = false;
    /// It is such a sequence, or a decorator or selector on the way to one.
    bool leads_to_forced = false;
    /// It, or a node below it, can commit.
    bool may_commit = false;
    /// These are the events with `keep` that a sequence uses up by going on past its first
    /// `leading_predicates`.
    Vector<std::uint64_t> used_events;
    std::uint32_t leading_predicates = 0;

    /// They are in the order of their names.
    Vector<FieldBinding> field_bindings;
    std::shared_ptr<const MountSite> site;
    /// For a SubTree that runs the tree in a key, this is the path that it was compiled with, if any.
    String mounted;

    /// A SubTree has these, in the order of their names.
    Vector<SubtreeArgument> arguments;
    const Term* weight = nullptr;
    Time interval{};
    Time jitter{};
    bool runs_on_start = false;
    std::shared_ptr<const MachineRules> rules;
    /// The node type's struct with this node's params, or else a list of DynamicParams.
    std::shared_ptr<void> object;

    // The engine fills in the rest.
    NodeLayout layout;
    /// Its instruction, if it has hooks or arguments.
    std::uint32_t position = 0;
    /// The code that a watch runs: a copy of this predicate, or of this sequence's guard.
    std::uint32_t probe = 0;
    /// The nearest sequence above it, in its strand, whose guard is reviewed whenever it returns `running`.
    NodeIndex reviewed_above = no_node;
    /// For a node with hooks that may commit, these are its two rechecks in Program::rechecks.
    std::uint32_t usual_recheck = 0;
    std::uint32_t committed_recheck = 0;

    [[nodiscard]] bool is_flow() const { return type->is_flow(); }
    [[nodiscard]] bool is_subtree() const { return type->is_subtree(); }
    [[nodiscard]] bool is_machine() const { return type->structure == Structure::Machine; }
    [[nodiscard]] bool is_state() const { return type->structure == Structure::State; }
    [[nodiscard]] bool runs_one_child() const { return type->traits.runs_one_child; }
    [[nodiscard]] bool is_gate() const { return is_watchable && type->may_refuse_unannounced(); }
    [[nodiscard]] bool can_refuse_guards() const {
        return is_gate() || (is_watchable && type->traits.can_refuse);
    }
    /// Whether it is a leaf that must be called on every tick, but can be without its ancestors.
    [[nodiscard]] bool can_be_repeated() const {
        return (type->kind == NodeKind::Action || type->kind == NodeKind::Condition) &&
               !type->traits.lets_agent_sleep && !type->can_sleep && type->traits.takes_place.empty() &&
               type->traits.group_pause.empty();
    }
    /// Whether it is a condition that is quiet except when its expression gets to the clock or to chance.
    [[nodiscard]] bool is_volatile_test() const {
        return type->kind == NodeKind::Condition && type->traits.lets_agent_sleep && has_volatile_params;
    }
    [[nodiscard]] Location location() const { return {*file, line, column}; }
    [[nodiscard]] NodeInfo info() const {
        return Access::make<NodeInfo>(type->name, identity.id, location());
    }
};

}  // namespace graft::detail

// Flow nodes become jumps, which only ever go forwards. A node's code is, in this order:
//
//   its services
//   for a SubTree with arguments: the step that passes them
//   for a memory composite with aborts: what it tests again before resuming (its prologue)
//   for a memory selector above a commitment: a second prologue, which watches only forced guards
//   its children; after a guard's predicates, the two steps that remember the guard's result; after triggers,
//     the step that uses their events up
//   for a guard with pure members: the step that reviews it after a later child has failed
//
// So whatever must happen before a running node resumes is a few runs of code that precede it.
#include "engine/compile/lowering.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/compile/assembler.hpp"
#include "engine/program/hooks.hpp"
#include "engine/program/steps.hpp"

namespace graft::detail {

namespace {

/// What a node's code is joined to.
struct JumpTargets {
    /// Where a start of the node begins. Emitting the node places it.
    Label entry;
    Exits exits;
    /// Empty for a copy of a predicate, at which nothing ever resumes.
    std::optional<PendingRecheck> recheck{};
    /// This takes its place while the node is committed.
    PendingRecheck committed_recheck{};
};

class Lowering {
public:
    explicit Lowering(Program& program) : program_(program), code_(program) {}

    void run() {
        program_.entry = emit_strand(0);
        // NOLINTNEXTLINE(modernize-loop-convert): emitting a strand appends the branches below it.
        for (std::size_t index = 0; index < program_.branches.size(); ++index) {
            const Position entry = emit_strand(program_.branches[index].node);
            program_.branches[index].entry = entry;
        }
        for (NodeIndex index = 0; index < program_.nodes.size(); ++index) {
            emit_probe(index);
        }
        for (const PendingChoice& choice : recheck_choices_) {
            emit_recheck_choice(choice);
        }
        code_.resolve();
    }

private:
    /// The steps that choose between the two rechecks of a node that may commit.
    struct PendingChoice {
        NodeIndex node;
        Label begin;
        Label end;
    };

    void emit_recheck_choice(const PendingChoice& choice) {
        code_.place(choice.begin);
        code_.add(&steps::choose_recheck, choice.node, {choice.end, choice.end}).on_running = diverted;
        code_.place(choice.end);
        code_.add(&steps::succeed, choice.node, code_.strand_exits());
    }

    Node& node(NodeIndex index) { return program_.nodes[index]; }

    Position emit_strand(NodeIndex root) {
        const Label entry = code_.new_label();
        emit(root, {entry, code_.strand_exits(), PendingRecheck{}});
        return Assembler::unresolved(entry);
    }

    void emit_probe(NodeIndex index) {
        Node& probed = node(index);
        const bool is_watched_predicate = probed.is_predicate && probed.parent != no_node &&
                                          node(probed.parent).type->is_selector() &&
                                          node(probed.parent).is_watchable;
        if (!is_watched_predicate && probed.guard_length == 0) {
            return;
        }
        Label entry = code_.new_label();
        probed.probe = Assembler::unresolved(entry);
        const auto predicates = is_watched_predicate
                                    ? std::span<const NodeIndex>{&index, 1}
                                    : std::span<const NodeIndex>{probed.children}.first(probed.guard_length);
        const Exits exits = code_.strand_exits();
        for (const NodeIndex predicate : predicates) {
            const Label next = predicate == predicates.back() ? exits.success : code_.new_label();
            emit(predicate, {entry, {next, exits.failure}});
            entry = next;
        }
    }

    void emit(NodeIndex index, JumpTargets targets) {
        if (targets.recheck) {
            code_.set_resume_point(waiting_at(index), targets.entry, *targets.recheck);
            node(index).reviewed_above = nearest_reviewed_above(index);
        }
        emit_services(node(index), targets);
        emit_arguments(index, targets);
        const NodeType& type = *node(index).type;
        if (!type.is_flow()) {
            emit_hooked(index, targets);
        } else if (type.is_list()) {
            emit_list(index, targets);
        } else {
            const auto exit_after = [&](Status child) {
                return type.passes_up(child) == Status::Success ? targets.exits.success
                                                                : targets.exits.failure;
            };
            targets.exits = {exit_after(Status::Success), exit_after(Status::Failure)};
            emit(node(index).children.front(), targets);
        }
    }

    /// Leaves `targets` as those of the rest of the node.
    void emit_services(const Node& owner, JumpTargets& targets) {
        for (const NodeIndex service : owner.services) {
            const Label next = code_.new_label();
            code_.place(targets.entry);
            node(service).position = static_cast<Position>(program_.code.size());
            add_hooks(service, {next, targets.exits.failure}, &steps::service);
            targets.recheck = code_.extend(targets.recheck.value_or(PendingRecheck{}), targets.entry, next);
            if (owner.may_commit) {
                targets.committed_recheck = code_.extend(targets.committed_recheck, targets.entry, next);
            }
            targets.entry = next;
        }
    }

    /// Leaves `targets` as those of the subtree's root.
    void emit_arguments(NodeIndex index, JumpTargets& targets) {
        if (node(index).arguments.empty() || !node(index).is_flow()) {
            return;
        }
        const Label root = code_.new_label();
        code_.place(targets.entry);
        if (targets.recheck) {
            node(index).position = static_cast<Position>(program_.code.size());
            // A reload that replaces the root leaves the call under way.
            code_.set_resume_point(waiting_at(index), root, *targets.recheck);
        }
        code_.add(&steps::call_subtree, index, {root, targets.exits.failure});
        targets.entry = root;
    }

    NodeIndex nearest_reviewed_above(NodeIndex index) {
        if (program_.begins_strand(index) || node(index).is_predicate) {
            return no_node;
        }
        // With `self` too, the guard is ticked again anyway.
        const Node& parent = node(node(index).parent);
        return parent.guard_has_pure_member && !parent.abort.self ? node(index).parent
                                                                  : parent.reviewed_above;
    }

    static TickFunction wrapper_of(const Node& source) {
        if (source.reviewed_above != no_node || source.can_refuse_guards() || source.type->traits.commits ||
            !source.type->traits.takes_place.empty()) {
            return &steps::noting_result;
        }
        return source.children.empty() ? nullptr : &steps::parent;
    }

    /// This is about the next instruction to be added.
    [[nodiscard]] bool can_join_routine() const {
        return program_.layout.routine != 0 && program_.code.size() < RoutineCall::position_limit;
    }

    [[nodiscard]] Wakefulness wakefulness_of(const Node& source, bool needs_ending) const {
        if (source.type->kind == NodeKind::Service) {
            // A routine does not keep a group's queues up to date.
            return can_join_routine() && source.type->traits.takes_place.empty() ? Wakefulness::Repeated
                                                                                 : Wakefulness::Timed;
        }
        if (source.can_be_repeated() && can_join_routine()) {
            // A routine ends no run, and catching up could overwrite a State that it had made.
            return needs_ending || source.type->state.ops != nullptr ? Wakefulness::WhileRunning
                                                                     : Wakefulness::Repeated;
        }
        return source.type->traits.lets_agent_sleep ? Wakefulness::Quiet : Wakefulness::Awake;
    }

    Instruction& add_hooks(NodeIndex index, Exits exits, TickFunction wrapper) {
        const Node& source = node(index);
        const NodeType& type = *source.type;
        const bool needs_ending = type.end != nullptr || !type.traits.takes_place.empty() ||
                                  (type.state.ops != nullptr && !type.state.ops->trivial);
        const Wakefulness wakefulness = wakefulness_of(source, needs_ending);
        if (wrapper == nullptr && needs_ending) {
            wrapper = &steps::leaf;
        } else if (wrapper == nullptr && is_repeated(wakefulness)) {
            wrapper = &steps::repeated_leaf;
        } else if (wrapper == nullptr) {
            wrapper =
                source.is_volatile_test() && can_join_routine() ? &steps::volatile_test : body_of(source);
        }
        Instruction& instruction = code_.add(wrapper, index, exits);
        instruction.body = body_of(source);
        instruction.node = source.object.get();
        instruction.state = source.layout.state;
        instruction.memory = source.layout.memory;
        instruction.cursor = source.layout.cursor;
        instruction.is_action = type.kind == NodeKind::Action;
        instruction.wakefulness = wakefulness;
        instruction.needs_ending = needs_ending;
        instruction.can_sleep = type.can_sleep;
        return instruction;
    }

    PendingRecheck recheck_of(NodeIndex index, const PendingRecheck& usual, const PendingRecheck& committed) {
        if (!node(index).may_commit || usual.begin == usual.end) {
            return usual;
        }
        node(index).usual_recheck = code_.store(usual);
        node(index).committed_recheck = code_.store(committed);
        const PendingChoice& choice =
            recheck_choices_.emplace_back(PendingChoice{index, code_.new_label(), code_.new_label()});
        return {choice.begin, choice.end};
    }

    void emit_hooked(NodeIndex index, const JumpTargets& targets) {
        Node& source = node(index);
        const NodeType& type = *source.type;
        code_.place(targets.entry);
        if (targets.recheck) {
            source.position = static_cast<Position>(program_.code.size());
            ResumePoint& point =
                code_.set_resume_point(running_at(index), targets.entry,
                                       recheck_of(index, *targets.recheck, targets.committed_recheck));
            point.only_waits = point.recheck.empty() && source.reviewed_above == no_node &&
                               type.kind == NodeKind::Action &&
                               (type.traits.lets_agent_sleep || type.can_sleep);
        }
        Instruction& instruction = add_hooks(index, targets.exits, wrapper_of(source));
        instruction.first_branch = static_cast<std::uint32_t>(program_.branches.size());
        instruction.branch_count = static_cast<std::uint32_t>(source.children.size());
        for (const NodeIndex below : source.children) {
            const Node& child = node(below);
            program_.branches.push_back({.cursor = child.layout.cursor,
                                         .node = below,
                                         .is_retested = source.abort.self && child.is_predicate,
                                         .is_trigger = child.is_trigger,
                                         .is_exclusive = source.runs_one_child() && !child.is_predicate,
                                         .parent_may_commit = source.may_commit,
                                         .weight = child.weight});
        }
        if (type.takes_weights()) {
            program_.widest_pick = std::max(program_.widest_pick, source.children.size());
        }
    }

    /// The labels of one sequence or selector.
    struct List {
        NodeIndex index;
        bool is_sequence;
        Exits exits;
        /// Each child's entry, then where control goes after the last child.
        std::vector<Label> entries{};
        Label guard_failed{};
        Label failed_past_guard{};

        /// A child's exits, given where control goes if the list carries on.
        [[nodiscard]] Exits of_child(Label next, bool in_guard) const {
            return is_sequence ? Exits{next, in_guard ? guard_failed : failed_past_guard}
                               : Exits{exits.success, next};
        }
    };

    void emit_list(NodeIndex index, const JumpTargets& targets) {
        const Node& source = node(index);
        List list{index, source.type->is_sequence(), targets.exits};
        const Label after_last = list.is_sequence ? targets.exits.success : targets.exits.failure;
        if (source.children.empty()) {
            code_.place(targets.entry);
            code_.add(&steps::succeed, index, {after_last, after_last});
            return;
        }
        list.entries.push_back(targets.entry);
        while (list.entries.size() < source.children.size()) {
            list.entries.push_back(code_.new_label());
        }
        list.entries.push_back(after_last);
        list.guard_failed = code_.new_label();
        list.failed_past_guard = source.guard_has_pure_member ? code_.new_label() : targets.exits.failure;

        // Before child k resumes, the code from rechecked[0] up to rechecked[k] runs.
        const std::vector<Label> rechecked =
            source.runs_one_child() ? emit_prologue(list, false) : list.entries;
        const std::vector<Label> committed = labels_while_committed(list, rechecked);
        for (std::size_t rank = 0; rank < source.children.size(); ++rank) {
            JumpTargets child{.entry = list.entries[rank], .exits = {}};
            if (targets.recheck) {
                child.recheck = code_.extend(*targets.recheck, rechecked.front(), rechecked[rank]);
            }
            if (node(source.children[rank]).may_commit) {
                child.committed_recheck =
                    code_.extend(targets.committed_recheck, committed.front(), committed[rank]);
            }
            emit_child(list, rank, child);
        }
        if (source.guard_has_pure_member) {
            add_guard_step(&steps::failed_past_guard, index, list.failed_past_guard, targets.exits.failure);
        }
    }

    void emit_child(const List& list, std::size_t rank, JumpTargets targets) {
        const Node& source = node(list.index);
        const NodeIndex index = source.children[rank];
        Label next = list.entries[rank + 1];
        if (const NodeIndex top = committed_selector_above(list.index);
            top != no_node && !node(index).leads_to_forced && targets.recheck) {
            code_.place(std::exchange(targets.entry, code_.new_label()));
            Instruction& skip = code_.add(&steps::unless_committed, list.index, {targets.entry, next});
            skip.memory = top;
            skip.state = index;
        }
        const bool ends_triggers = rank + 1 == source.leading_predicates && !source.used_events.empty();
        const Label after_guard = ends_triggers ? code_.new_label() : next;
        const bool ends_guard = rank + 1 == source.guard_length;
        next = ends_guard ? code_.new_label() : after_guard;

        targets.exits = list.of_child(next, rank < source.guard_length);
        emit(index, targets);
        if (ends_guard) {
            add_guard_step(&steps::guard_failed, list.index, list.guard_failed, list.exits.failure);
            add_guard_step(&steps::guard_passed, list.index, next, after_guard);
        }
        if (ends_triggers) {
            add_guard_step(&steps::use_events, list.index, after_guard, list.entries[rank + 1]);
        }
    }

    /// During a commitment, a plain selector still ticks its earlier children, but leaves out all that does
    /// not lead to a forced guard. Returns the highest one that may do so to this list, or no_node.
    NodeIndex committed_selector_above(NodeIndex list) {
        NodeIndex top = no_node;
        for (NodeIndex above = list;
             above != no_node && node(above).leads_to_forced && !node(above).is_forced;
             above = node(above).parent) {
            const Node& each = node(above);
            top = each.type->is_selector() && !each.runs_one_child() && each.may_commit ? above : top;
        }
        return top;
    }

    /// Returns what takes the place of the `usual` labels of a list's recheck while one of its children is
    /// committed.
    std::vector<Label> labels_while_committed(const List& list, const std::vector<Label>& usual) {
        const Node& source = node(list.index);
        if (!source.may_commit || !source.leads_to_forced) {
            return std::vector(source.may_commit ? usual.size() : 0, Label{});
        }
        return source.type->is_selector() && source.runs_one_child() ? emit_prologue(list, true) : usual;
    }

    /// Returns, for each child, the end of the part of the prologue that concerns the children before it.
    std::vector<Label> emit_prologue(const List& list, bool is_committed) {
        const Node& source = node(list.index);
        std::vector<Label> ends{code_.new_label()};
        for (std::size_t rank = 0; rank + 1 < source.children.size(); ++rank) {
            ends.push_back(is_committed ? emit_forced_watch(list, rank, ends.back())
                                        : emit_retest_or_watch(list, rank, ends.back()));
            if (source.abort.self && rank + 1 == source.guard_length) {
                const Label begin = std::exchange(ends.back(), code_.new_label());
                add_guard_step(&steps::guard_passed, list.index, begin, ends.back());
            }
        }
        if (ends.back() != ends.front()) {
            // Never run. It keeps "nothing changed" apart from "go back to the first child".
            code_.place(ends.back());
            code_.add(&steps::succeed, list.index, list.exits);
        }
        return ends;
    }

    /// Emits, at `begin`, what a memory composite does about one child that it has passed over. Returns the
    /// end of that.
    Label emit_retest_or_watch(const List& list, std::size_t rank, Label begin) {
        const Node& source = node(list.index);
        const NodeIndex index = source.children[rank];
        const Node& child = node(index);
        const bool retests =
            child.is_predicate && source.abort.self && !(list.is_sequence && child.is_trigger);
        const bool watches = !child.is_predicate && child.needs_watch && !list.is_sequence;
        const Label end = retests || watches ? code_.new_label() : begin;
        if (retests) {
            emit(index, {begin, list.of_child(end, rank < source.guard_length)});
        } else if (watches) {
            code_.place(begin);
            code_.add(&steps::watch, index, {list.entries[rank], end}).on_running = diverted;
        }
        return end;
    }

    Label emit_forced_watch(const List& list, std::size_t rank, Label begin) {
        const NodeIndex index = node(list.index).children[rank];
        if (!node(index).leads_to_forced) {
            return begin;
        }
        const Label end = code_.new_label();
        code_.place(begin);
        code_.add(&steps::watch_forced, index, {list.entries[rank], end}).on_running = diverted;
        return end;
    }

    void add_guard_step(TickFunction step, NodeIndex sequence, Label at, Label next) {
        code_.place(at);
        code_.add(step, sequence, {next, next}).memory = node(sequence).layout.guards_begin;
    }

    Program& program_;
    Assembler code_;
    std::vector<PendingChoice> recheck_choices_;
};

}  // namespace

void lower(Program& program) {
    Lowering{program}.run();
}

}  // namespace graft::detail

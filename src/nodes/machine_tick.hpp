#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/clock.hpp"
#include "base/containers.hpp"
#include "engine/program/execution.hpp"
#include "nodes/remembered_child.hpp"

namespace graft::detail {

/// Where a running machine is.
struct Stay {
    std::uint32_t state = 0;
    /// This is the last state other than the current one.
    RememberedChild previous{};
    Time entered{};

    void serialize(Archive& archive) {
        archive.field("state", state);
        archive.field("previous", previous);
        time_field(archive, "entered", entered);
    }
};

/// The machine's own rules and its states', which the program's nodes own.
struct RuleTable {
    const MachineRules* own = nullptr;
    Vector<const MachineRules*> states;
    bool may_commit = false;
};

class EnteredStates;

/// One tick of a machine: choosing and taking transitions.
class MachineTick {
public:
    MachineTick(const RuleTable& rules, Context& context, Stay& stay);

    void enter(std::size_t state);

    /// This is false only after loading a save that contradicts itself.
    [[nodiscard]] bool is_in_its_state() const;

    /// Takes transitions until none is left to take, and then ticks the state's child.
    Status run_to_completion();

private:
    void tick_child(EventView events);
    [[nodiscard]] const Transition* choose_for_open_events();
    void offer_to_child(EventView events);
    [[nodiscard]] bool would_circle(const Transition& transition, const EnteredStates& entered);
    /// `event` may be null.
    [[nodiscard]] const Transition* choose(const Event* event);
    [[nodiscard]] const Transition* first_that_holds(const MachineRules& rules, const Event* event,
                                                     bool is_committed);
    [[nodiscard]] bool applies(const Transition& transition, bool is_committed) const;
    [[nodiscard]] bool holds(const Transition& transition);
    [[nodiscard]] bool has_held_long_enough(const Transition& transition, bool is_true);
    void stop_timer(const Transition& transition);
    void stop_timers(const MachineRules& rules);
    [[nodiscard]] std::size_t target_of(const Transition& transition) const;
    /// Returns the machine's status.
    Status take(const Transition& transition);
    void run_action(const Transition& transition);
    void trace(const Transition& transition);
    /// Returns null if the state has no child.
    [[nodiscard]] const Branch* child_branch() const;

    const RuleTable& rules_;
    const Op& op_;
    Execution& run_;
    std::span<const Branch> branches_;
    Stay& stay_;
    /// These are the visible events after the last on which a transition was taken.
    EventView open_events_;
    VisibleEvents no_events_;
};

}  // namespace graft::detail

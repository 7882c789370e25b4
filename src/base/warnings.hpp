// The kinds of warning. Tree files name them in "silence", so a name never changes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace graft::detail {

enum class Warning : std::uint8_t {
    RepeatedAction,
    UselessAbort,
    AbortAtRoot,
    CooldownAfterGuard,
    ServiceFeedsOwnGuard,
    WaitInEnterOrExit,
    InvisibleEvent,
    EmptyComposite,
    UnreachableChild,
    UnreachableState,
    UnreachableTransition,
    IdleState,
    AlwaysTransition,
    UselessParam,
    UselessForce,
    EndlessCommitment,
    PlacesDisagree,
    UsedUpEvents,
    MissingTree,
    GlobalsDisagree,
};

struct WarningKind {
    std::string_view name;
    std::string_view description;
};

/// In the order of Warning.
inline constexpr std::array warning_kinds{
    WarningKind{"repeated-action", "A Sequence repeats an action on every tick while a later child runs."},
    WarningKind{"useless-abort", "An abort has no effect where it stands."},
    WarningKind{"abort-at-root", "An abort has an effect only if this file is used as a subtree."},
    WarningKind{"cooldown-after-guard",
                "A Cooldown, or the like, stands straight after a guard, not around its sequence."},
    WarningKind{"service-feeds-own-guard",
                "A service does not run while the guard that it feeds is watched."},
    WarningKind{"wait-in-enter-or-exit", "A node needs more than the one tick that enter and exit get."},
    WarningKind{"invisible-event", "A node looks for an event in enter, exit, do or when, which see none."},
    WarningKind{"empty-composite", "A composite has no children."},
    WarningKind{"unreachable-child", "A child can never be ticked."},
    WarningKind{"unreachable-state", "A state can never be entered."},
    WarningKind{"unreachable-transition", "A transition can never be taken."},
    WarningKind{"idle-state", "A state's child can finish with no transition to follow, so the agent idles."},
    WarningKind{"always-transition", "A transition always holds, so its state's child never runs."},
    WarningKind{"useless-param", "A param has no effect as it is given."},
    WarningKind{"useless-force", "A transition is forced, but nothing below its machine is uninterruptible."},
    WarningKind{"endless-commitment", "The child of an Uninterruptible never finishes."},
    WarningKind{"places-disagree", "Two Tokens of one name give different counts."},
    WarningKind{"used-up-events",
                "A test for a kept event uses up those that a later node means to take one by one."},
    WarningKind{"missing-tree", "A key's default names a tree file that cannot be read."},
    WarningKind{"globals-disagree", "Another tree of the game gives this global another type or default."},
};
static_assert(warning_kinds.size() == static_cast<std::size_t>(Warning::GlobalsDisagree) + 1);

[[nodiscard]] constexpr std::string_view name_of(Warning warning) {
    return warning_kinds.at(static_cast<std::size_t>(warning)).name;
}

}  // namespace graft::detail

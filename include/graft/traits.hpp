// What the compiler, the warnings, reloads and the debugger know of a node type besides its hooks. Traits are
// plain data, so graft.nodes.json and recordings carry them too. A type that declares none still works.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <graft/status.hpp>

namespace graft {

/// Some of the three statuses.
class Statuses {
public:
    constexpr Statuses() noexcept = default;
    constexpr Statuses(std::initializer_list<Status> statuses) noexcept {
        for (const Status status : statuses) {
            add(status);
        }
    }

    constexpr void add(Status status) noexcept { bits_ |= bit(status); }
    [[nodiscard]] constexpr bool has(Status status) const noexcept { return (bits_ & bit(status)) != 0; }
    friend constexpr bool operator==(Statuses, Statuses) = default;

private:
    static constexpr unsigned bit(Status status) noexcept { return 1U << static_cast<unsigned>(status); }

    unsigned bits_ = 0;
};

/// Which of its children a node ticks, and how their results make one. Later releases may add policies.
enum class ChildPolicy : std::uint8_t {
    Unknown,             ///< The node may do anything with its children, and give any result.
    None,                ///< It ticks no child.
    Only,                ///< It ticks a decorator's one child.
    UntilOneFails,       ///< It ticks them in order, as a sequence does.
    UntilOneSucceeds,    ///< It ticks them in order, as a selector does.
    HighestWeightFirst,  ///< It ticks them by weight, until one succeeds.
    RandomOrder,         ///< It draws them by weight, until one succeeds.
    OneAtRandom,         ///< It draws one by weight, and tries no other.
    AllMustSucceed,      ///< It ticks all together. One failure decides.
    OneMustSucceed,      ///< It ticks all together. One success decides.
    Threshold,           ///< It ticks all together, and stops once enough have succeeded or failed.
    ThresholdAfterAll,   ///< The same, but it decides only when all have finished.
};

/// The results that a node can give. Warnings rest on them, so list all that can happen.
struct Results {
    ChildPolicy children = ChildPolicy::Unknown;
    /// What it can return whatever its children do, which for a leaf is all that it can return.
    Statuses alone{};
    // What it can return once its children, taken together by the policy, have come to each result.
    Statuses after_success{Status::Success};
    Statuses after_failure{Status::Failure};
    Statuses after_running{Status::Running};

    /// It ticks its finished children again on every tick.
    bool retests = false;
    /// A new run goes on at the child at which the last one failed or was halted.
    bool keeps_place = false;
    /// It is there to take several ticks, so it has no place in a state's `enter` or `exit`.
    bool waits = false;
    /// For an action: ticking it again and again does no harm.
    bool is_harmless = false;

    /// For a threshold: the params that say how many children must succeed, or fail. Without them, all must
    /// succeed, and it fails only once that is out of reach.
    std::string successes{};
    std::string failures{};

    /// For a leaf.
    [[nodiscard]] static Results only(Statuses statuses) {
        return {.children = ChildPolicy::None, .alone = statuses};
    }
    /// For a decorator that returns what its child does.
    [[nodiscard]] static Results of_child() { return {.children = ChildPolicy::Only}; }
    /// For one that may also fail without ticking its child.
    [[nodiscard]] static Results of_child_or_failure() {
        return {.children = ChildPolicy::Only, .alone = {Status::Failure}};
    }
};

/// What a node's file says of a param. A param's default counts as given.
enum class ParamIs : std::uint8_t {
    True,    ///< The literal `true`.
    AtMost,  ///< A literal number of at most ResultsCase::limit.
    Absent,
    Bound,
};

/// The results of those nodes of a type that have a certain param.
struct ResultsCase {
    std::string param;
    ParamIs is = ParamIs::True;
    double limit = 0;
    Results results{};
};

/// Whom the debugger names as the cause when a node finishes in the same tick as some of its children.
enum class Decider : std::uint8_t { LastChild, LastChildWithSameResult, Itself };

/// How the debugger and diagrams speak of a node. `{NAME}` stands for that param as the file gives it, or for
/// its default. A text that names a param with neither is not used. Backticks mark what is shown as code.
struct Words {
    /// It is shown as code in place of the type's name, such as "{key} = {value}".
    std::string title{};
    /// Why it ended so when no child decided, in words that follow "because", such as "it was cooling down".
    std::string success{};
    std::string failure{};
    /// How it came to the child that runs, such as "ranked highest, with `{weight}`". The child's name goes
    /// before it, and `{weight}` is the word "weight" with the child's.
    std::string choice{};
    /// What the history says when it succeeds, such as "Set `{key} = {value}`".
    std::string report{};
    /// It stands for `choice` once other children have failed, which `{failed}` names.
    std::string next_choice{};
    /// What it is doing while it runs and no child does, such as "is waiting for a place". Its name goes
    /// before it.
    std::string waiting{};
};

struct NodeTraits {
    /// Without any, a node is taken to be able to do all that its kind can.
    std::optional<Results> results{};
    /// The first that fits a node holds in place of `results`.
    std::vector<ResultsCase> results_if{};

    /// A composite takes `"abort": "self"`, and acts on Child::is_retested().
    bool takes_abort = false;
    /// A composite's children take a `weight`, which Children::read_weights() gives.
    bool takes_weights = false;
    /// A composite calls Child::interrupt() on the children that it has passed over.
    bool watches_guards = false;
    /// Starting one child of a composite halts any other that is running. The children then share their room
    /// in an agent, and a reload that drops the running one starts the composite again.
    bool runs_one_child = false;
    /// The hooks call Context::stay_awake() whenever they change anything, and Context::wake_at() for any
    /// time that they wait for, so the agent may sleep through the ticks between.
    bool lets_agent_sleep = false;
    /// A decorator has a `refuses` hook. Registering one sets this.
    bool can_refuse = false;
    /// A condition only looks at its params, so Graft may test it an extra time: to learn that a branch has
    /// cleared the flag that guards it.
    bool is_pure = false;

    /// The literal params that name an event which it reacts to, and one which it sends.
    std::string reads_event{};
    std::string sends_event{};

    Decider decided_by = Decider::LastChild;
    Words words{};

    /// Its params that it does not declare are the fields of that event: values for one that it sends, or
    /// keys to write for one that it takes.
    bool has_event_fields = false;
    /// While this decorator's child runs, no node above it turns away.
    bool commits = false;
    /// The literal param that names the place which it takes in its group; see Context::take_place().
    std::string takes_place{};
    /// The literal param that, where it is given, names a pause of its group; see
    /// Context::is_group_pausing().
    std::string group_pause{};

    /// As in graft.nodes.json: an object of those that differ from their defaults.
    [[nodiscard]] std::string to_json() const;
    /// Takes the traits of such an object. If the text is none, it returns what is wrong, and is unchanged.
    [[nodiscard]] std::string read_json(std::string_view json);
};

}  // namespace graft

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <graft/detail/declaration.hpp>

namespace graft::detail {

/// How tree files write a param.
enum class ParamForm : std::uint8_t {
    Value,      ///< A literal or a binding.
    Literal,    ///< A literal only.
    Output,     ///< `{"key": NAME}`.
    Condition,  ///< The text of a bool expression.
    KeyName,    ///< The name of a key to write.
    AnyValue,   ///< A literal or binding of the KeyName param's type, or of any type if there is none.
};

struct ParamSpec {
    std::string name;
    std::string description;
    ParamForm form = ParamForm::Value;
    TypeId type;
    bool required = true;
    /// Points to the stored type.
    std::shared_ptr<const void> default_value;
    std::optional<double> min;
    std::optional<double> max;

    /// Where the node object holds the param, and how to set it.
    std::size_t member_offset = 0;
    ConnectFunction connect = nullptr;
};

/// What the compiler must know about a built-in, beyond its hooks.
enum class Role : std::uint8_t {
    // These have no hooks: they become jumps between the nodes below them.
    Sequence,
    Selector,
    MemSequence,
    MemSelector,
    Inverter,
    ForceSuccess,
    ForceFailure,
    SubTree,

    Plain,
    Wait,  ///< A leaf that runs until a time that it states on every tick.
    Cooldown,
    Parallel,
    Picker,  ///< RandomSelector and PrioritySelector.
    Machine,
    State,
};

[[nodiscard]] constexpr bool is_flow(Role role) {
    return role < Role::Plain;
}
[[nodiscard]] constexpr bool is_sequence(Role role) {
    return role == Role::Sequence || role == Role::MemSequence;
}
[[nodiscard]] constexpr bool is_selector(Role role) {
    return role == Role::Selector || role == Role::MemSelector;
}
/// Whether the node stays with one child while that runs, and ticks no other that could run.
[[nodiscard]] constexpr bool stays_with_child(Role role) {
    return role == Role::MemSequence || role == Role::MemSelector || role == Role::Picker ||
           role == Role::Machine || role == Role::State;
}

enum class Origin : std::uint8_t {
    Game,
    Builtin,
    Assumed,  ///< Not registered: `graft check` took it for one of the game's.
};

struct Node;

struct NodeType : NodeCode {
    std::string name{};
    std::string description{};
    std::vector<ParamSpec> params{};
    bool accepts_any_params = false;
    /// The param that names an event to which it reacts.
    std::string reads_event{};
    std::shared_ptr<void> prototype{};

    Role role = Role::Plain;
    Origin origin = Origin::Game;
    /// For a decorator that is not running: whether it would refuse to start its child, so that a watch ends
    /// at it.
    bool (*is_spent)(const Op& op, Frame& frame) = nullptr;

    /// Completes the object of a machine or a state, once its children are linked.
    void (*link)(Node& node, const std::vector<Node>& nodes) = nullptr;

    [[nodiscard]] bool takes_weights() const { return role == Role::Picker; }

    /// Adds the param that `member` of the prototype holds.
    ParamSpec& add_param(std::string_view param_name, const void* member, ConnectFunction connect);
};

[[nodiscard]] std::shared_ptr<void> adopt(const Owned& owned);

/// Action for any other name.
[[nodiscard]] NodeKind kind_named(std::string_view name);

}  // namespace graft::detail

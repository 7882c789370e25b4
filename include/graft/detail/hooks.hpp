// Finds the hooks of a node type, and those that were meant to be hooks.
#pragma once

#include <type_traits>
#include <utility>

#include <graft/detail/signature.hpp>

namespace graft::detail {

// Each can be called with whatever its node's hook takes. `Self` makes a missing hook a mismatch, not an
// error.
template <class Node>
struct StartHook {
    const Node& node;

    template <class Self = Node>
    auto operator()(auto&... arguments) const -> decltype(std::declval<const Self&>().start(arguments...)) {
        return node.start(arguments...);
    }
};
template <class Node>
struct TickHook {
    const Node& node;

    template <class Self = Node>
    auto operator()(auto&... arguments) const -> decltype(std::declval<const Self&>().tick(arguments...)) {
        return node.tick(arguments...);
    }
};
template <class Node>
struct QuickTickHook {
    const Node& node;

    template <class Self = Node>
    auto operator()(auto&... arguments) const
        -> decltype(std::declval<const Self&>().quick_tick(arguments...)) {
        return node.quick_tick(arguments...);
    }
};
template <class Node>
struct HaltHook {
    const Node& node;

    template <class Self = Node>
    auto operator()(auto&... arguments) const -> decltype(std::declval<const Self&>().halt(arguments...)) {
        return node.halt(arguments...);
    }
};

template <class Pointer>
concept IsData = std::is_member_object_pointer_v<Pointer>;

struct HookNames {
    int start, halt, reloaded, on_start, on_halt, on_reloaded;
};

/// Here a name is ambiguous if the node type has it, even if that member is private or overloaded.
template <class Node>
struct NameClash : Node, HookNames {};

template <class Node>
struct Hooks {
    /// A final type can only be asked for its public members.
    static constexpr bool is_open = !std::is_final_v<Node>;
    using Probe = std::conditional_t<is_open, NameClash<Node>, HookNames>;

    // A param may well be called `start`.
    static constexpr bool names_start = (!requires { &Probe::start; } || requires { &Node::start; }) &&
                                        !requires { requires IsData<decltype(&Node::start)>; };
    static constexpr bool names_halt = (!requires { &Probe::halt; } || requires { &Node::halt; }) &&
                                       !requires { requires IsData<decltype(&Node::halt)>; };
    static constexpr bool names_reloaded = !requires { &Probe::reloaded; } || requires { &Node::reloaded; };
    static constexpr bool is_misspelt = (!names_start && !requires { &Probe::on_start; }) ||
                                        (!names_halt && !requires { &Probe::on_halt; }) ||
                                        (!names_reloaded && !requires { &Probe::on_reloaded; });

    template <class T>
    static constexpr bool copy = requires { requires Copies<decltype(&Node::tick), T>; } ||
                                 requires { requires Copies<decltype(&Node::start), T>; };
};

}  // namespace graft::detail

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

/// A hook that is given at registration: a member function of the node type, or anything else that can be
/// called.
template <class Node, class Function>
struct GivenHook {
    const Node& node;
    const Function& function;

    template <class Self = Function>
    auto operator()(auto&... arguments) const -> decltype((node.*std::declval<Self>())(arguments...)) {
        return (node.*function)(arguments...);
    }
    template <class Self = Function>
    auto operator()(auto&... arguments) const -> decltype(std::declval<const Self&>()(arguments...)) {
        return function(arguments...);
    }
};

template <class Pointer>
concept IsFunction =
    std::is_member_function_pointer_v<Pointer> || std::is_function_v<std::remove_pointer_t<Pointer>>;

struct HookNames {
    int start, halt, reloaded, on_start, on_halt, on_reloaded;
};

/// Here a name is ambiguous if the node type has it, even if that member is private or overloaded.
template <class Node>
struct NameClash : Node, HookNames {};

/// Whether the node type has a member of that name, which is not known to be data, such as a param. A final
/// type can only be asked for its public members.
#define GRAFT_DETAIL_NAMES(name)                                                             \
    (                                                                                        \
        requires { &Node::name; } ? requires { requires IsFunction<decltype(&Node::name)>; } \
                                  : !requires { &Probe::name; })

template <class Node>
struct Hooks {
    using Probe = std::conditional_t<std::is_final_v<Node>, HookNames, NameClash<Node>>;

    static constexpr bool names_start = GRAFT_DETAIL_NAMES(start);
    static constexpr bool names_halt = GRAFT_DETAIL_NAMES(halt);
    static constexpr bool names_reloaded = GRAFT_DETAIL_NAMES(reloaded);
    static constexpr bool is_misspelt = (!names_start && GRAFT_DETAIL_NAMES(on_start)) ||
                                        (!names_halt && GRAFT_DETAIL_NAMES(on_halt)) ||
                                        (!names_reloaded && GRAFT_DETAIL_NAMES(on_reloaded));

    template <class T>
    static constexpr bool copy = requires { requires Copies<decltype(&Node::tick), T>; } ||
                                 requires { requires Copies<decltype(&Node::start), T>; };
};

#undef GRAFT_DETAIL_NAMES

}  // namespace graft::detail

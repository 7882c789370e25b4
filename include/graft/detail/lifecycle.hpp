// Turns a node type's hooks into the plain functions of a NodeDefinition.
#pragma once

#include <concepts>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

#include <graft/children.hpp>
#include <graft/context.hpp>
#include <graft/detail/access.hpp>
#include <graft/detail/call.hpp>
#include <graft/detail/declaration.hpp>
#include <graft/detail/hooks.hpp>
#include <graft/detail/sleep.hpp>

namespace graft::detail {

/// The base of node types with a `quick_tick`, which replaces `tick` in nodes that `can_tick_quickly()`.
struct HasQuickTick {};

template <class Node>
struct StateOf {
    using Type = Absent;
};
template <class Node>
    requires requires { typename Node::State; }
struct StateOf<Node> {
    using Type = typename Node::State;
};

template <class Node>
struct MemoryOf {
    using Type = Absent;
};
template <class Node>
    requires requires { typename Node::Memory; }
struct MemoryOf<Node> {
    using Type = typename Node::Memory;
};

template <class Node, class Object>
concept HasReloaded =
    requires(const Node& node, Object& object, const ChildMap& map) { node.reloaded(object, map); };

[[nodiscard]] inline Status note_outcome(const Op& op, Frame& frame, Outcome outcome) noexcept {
    return end_sleeper_tick(op, frame, outcome.status(), Access::wake_time(outcome));
}

template <class Entity, NodeKind Kind, class Node>
class Lifecycle {
public:
    /// All but its name and params. It owns the prototype.
    [[nodiscard]] static NodeDefinition define(Node prototype) {
        static_assert(std::is_copy_constructible_v<Node>, "a node type must be copyable");
        static_assert(can_run || !has_state, "conditions and services never run, so they have no State");
        static_assert(Kind != NodeKind::Condition || !has_memory, "a condition has no Memory");

        static_assert(!Hooks<Node>::names_reloaded || HasReloaded<Node, State> || HasReloaded<Node, Memory>,
                      "write `void reloaded(State&, const graft::ChildMap&) const`, or the same for Memory");

        static_assert(!Hooks<Node>::is_misspelt,
                      "a struct's hooks are called start, tick, halt and reloaded");
        static_assert(!is_copied<State> && !is_copied<Memory>,
                      "take State& or Memory& as a reference: a change to a copy would be lost");
        static_assert(can_run || !(Hooks<Node>::names_start || Hooks<Node>::names_halt) ||
                          std::derived_from<Node, HasQuickTick>,
                      "conditions and services never run, so they have no start or halt");

        NodeDefinition definition{.kind = Kind};
        definition.user = new Node(std::move(prototype));
        definition.release = &delete_as<Node>;
        if constexpr (Hooks<Node>::names_start) {
            definition.start = [](NodeCall& call) { offer<StartHook<Node>, true>(call); };
        }
        if constexpr (can_run) {
            definition.halt = [](NodeCall& call, HaltReason reason) {
                offer<HaltHook<Node>, Hooks<Node>::names_halt>(call, reason);
            };
        }
        using Returned = decltype(run(std::declval<const Op&>(), std::declval<Frame&>(), true));
        definition.inlined = {
            [](void* place, const void* node) { ::new (place) Node(*static_cast<const Node*>(node)); },
            [](void* node) { static_cast<Node*>(node)->~Node(); }, sizeof(Node), alignof(Node), &tick_of};
        definition.can_sleep = std::same_as<Returned, Outcome>;
        definition.is_instant =
            Kind == NodeKind::Action && (std::is_void_v<Returned> || std::same_as<Returned, bool>);
        if constexpr (has_state) {
            definition.state_type = storage<State>();
        }
        if constexpr (has_memory) {
            definition.memory_type = storage<Memory>();
        }
        return definition;
    }

    template <class Function>
    static void end(NodeCall& call, Ending ending) {
        const auto& function = *static_cast<const Function*>(Access::definition(call).inlined.end);
        offer_to<true, true>(GivenHook<Node, Function>{node_of(call), function}, call.context(), ending);
    }

    template <class Function>
    static bool refuses(NodeCall& call) {
        static_assert(Kind == NodeKind::Decorator, "only a decorator can refuse its child");
        const auto& function = *static_cast<const Function*>(Access::definition(call).inlined.refuses);
        return offer_to<true, false>(GivenHook<Node, Function>{node_of(call), function}, call.context());
    }

private:
    using State = typename StateOf<Node>::Type;
    using Memory = typename MemoryOf<Node>::Type;
    static constexpr bool has_state = !std::same_as<State, Absent>;
    static constexpr bool has_memory = !std::same_as<Memory, Absent>;
    static constexpr bool can_run = Kind != NodeKind::Condition && Kind != NodeKind::Service;

    template <class T>
    static constexpr bool is_copied = !std::same_as<T, Entity> && Hooks<Node>::template copy<T>;

    static const Node& node_of(const Op& op) noexcept { return *static_cast<const Node*>(op.node); }
    static const Node& node_of(const NodeView& node) noexcept {
        return *static_cast<const Node*>(Access::object(node));
    }

    template <class T, bool Present>
    static decltype(auto) stored(Frame& frame, std::size_t offset) noexcept {
        if constexpr (Present) {
            return object_at<T>(frame.block, offset);
        } else {
            return T{};
        }
    }

    template <bool IsRunning>
    static auto children_of(const Op& op, Frame& frame) {
        if constexpr (IsRunning && Kind == NodeKind::Decorator) {
            return Access::children(op, frame)[0];
        } else if constexpr (IsRunning && Kind == NodeKind::Composite) {
            return Access::children(op, frame);
        } else {
            return Absent{};
        }
    }

    /// Offers a hook everything. One that is optional and not there is skipped. A node that is not running
    /// has no State or children to offer.
    template <bool Required, bool IsRunning, class Hook, class... Extra>
    static auto offer_to(const Hook& hook, Context& context, Extra... extra) {
        const Op& op = Access::op(context);
        using Below = decltype(children_of<IsRunning>(op, Access::frame(context)));
        using Running = std::conditional_t<IsRunning, State, Absent>;
        if constexpr (Required || TakesSome<Hook, const Entity, Context, Below, Running, Memory, Extra...>) {
            Frame& frame = Access::frame(context);
            const auto& entity = object_at<const Entity>(frame.block, entity_offset);
            Below children = children_of<IsRunning>(op, frame);
            decltype(auto) state = stored < Running, IsRunning && has_state > (frame, op.state);
            decltype(auto) memory = stored<Memory, has_memory>(frame, op.memory);
            return call_with_some(hook, entity, context, children, state, memory, extra...);
        }
    }

    template <class Hook, bool Required, class... Extra>
    static void offer(NodeCall& call, Extra... extra) {
        offer_to<Required, true>(Hook{node_of(call)}, call.context(), extra...);
    }

    template <class Hook, bool Required>
    static auto offer(const Op& op, Frame& frame, bool starting) {
        Context context = Access::context(op, frame, starting);
        return offer_to<Required, true>(Hook{node_of(op)}, context);
    }

    template <class Hook = TickHook<Node>>
    static auto run(const Op& op, Frame& frame, bool starting) {
        if (can_run && starting) {
            static_assert(
                std::is_void_v<decltype(offer<StartHook<Node>, Hooks<Node>::names_start>(op, frame, true))>,
                "start returns nothing: let the first tick, which follows at once, return the status");
            offer<StartHook<Node>, Hooks<Node>::names_start>(op, frame, true);
        }
        return offer<Hook, true>(op, frame, starting);
    }

    template <class Hook>
    static Status run_to_status(const Op& op, Frame& frame, bool starting) {
        using Returned = decltype(run<Hook>(op, frame, starting));
        if constexpr (Kind == NodeKind::Condition) {
            static_assert(std::same_as<Returned, bool>, "a condition returns bool: it cannot be running");
        } else if constexpr (Kind == NodeKind::Service) {
            static_assert(std::is_void_v<Returned>, "a service returns nothing");
        }

        if constexpr (std::is_void_v<Returned> && Kind <= NodeKind::Service) {
            run<Hook>(op, frame, starting);
            return Status::Success;
        } else if constexpr (std::same_as<Returned, bool>) {
            return run<Hook>(op, frame, starting) ? Status::Success : Status::Failure;
        } else if constexpr (std::same_as<Returned, Outcome> && Kind == NodeKind::Action) {
            return note_outcome(op, frame, run<Hook>(op, frame, starting));
        } else {
            static_assert(
                std::same_as<Returned, Status>,
                "tick returns graft::Status; an action may also return bool, void or graft::Outcome");
            return run<Hook>(op, frame, starting);
        }
    }

    template <class Hook>
    static Status tick(const Op& op, Frame& frame, bool starting) {
        if constexpr (std::same_as<decltype(run<Hook>(op, frame, starting)), Outcome>) {
            if (!begin_sleeper_tick(op, frame, starting)) {
                return Status::Running;
            }
        }
        if (op.wakefulness == Wakefulness::Awake) {
            frame.stays_awake = true;
        }
        if constexpr (has_state) {
            if (starting) {
                make_state(op, frame);
            }
        }
        return run_to_status<Hook>(op, frame, starting);
    }

    static void make_state(const Op& op, Frame& frame) {
        if constexpr (std::is_nothrow_default_constructible_v<State>) {
            ::new (frame.block + op.state) State();
        } else {
            frame.is_making_state = true;
            ::new (frame.block + op.state) State();
            frame.is_making_state = false;
        }
    }

    static TickFunction tick_of(const void* node) {
        if constexpr (std::derived_from<Node, HasQuickTick>) {
            if (static_cast<const Node*>(node)->can_tick_quickly()) {
                return &tick<QuickTickHook<Node>>;
            }
        }
        return &tick<TickHook<Node>>;
    }

    template <class T>
    static StorageDefinition storage() {
        StorageDefinition definition{object_type<T, false>()};
        if constexpr (HasReloaded<Node, T>) {
            definition.reloaded = [](const NodeView& node, void* object, const ChildMap& children) {
                node_of(node).reloaded(*static_cast<T*>(object), children);
            };
        }
        return definition;
    }
};

}  // namespace graft::detail

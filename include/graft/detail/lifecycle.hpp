// Turns a node type's hooks into the two functions that the engine calls.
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

namespace graft::detail {

/// The base of built-ins that set Frame::stays_awake themselves, and so let an agent sleep.
struct Calm {};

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

template <class Entity, NodeKind Kind, class Node>
class Lifecycle {
public:
    [[nodiscard]] static NodeCode code() {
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

        NodeCode code;
        code.kind = Kind;
        code.clone = [](const void* node) { return make_owned<Node>(*static_cast<const Node*>(node)); };
        code.tick_of = &tick_of;
        code.halt = &halt;
        using Returned = decltype(run(std::declval<const Op&>(), std::declval<Frame&>(), true));
        code.can_sleep = std::same_as<Returned, Outcome>;
        code.is_instant =
            Kind == NodeKind::Action && (std::is_void_v<Returned> || std::same_as<Returned, bool>);
        if constexpr (has_state) {
            code.state = storage<State>();
        }
        if constexpr (has_memory) {
            code.memory = storage<Memory>();
        }
        return code;
    }

private:
    using State = typename StateOf<Node>::Type;
    using Memory = typename MemoryOf<Node>::Type;
    static constexpr bool has_state = !std::same_as<State, Absent>;
    static constexpr bool has_memory = !std::same_as<Memory, Absent>;
    static constexpr bool can_run = Kind != NodeKind::Condition && Kind != NodeKind::Service;

    template <class T>
    static constexpr bool is_copied = !std::same_as<T, Entity> && Hooks<Node>::template copy<T>;

    /// Destroys the state when a tick ends in any way but `Running`, an exception included.
    struct StateOwner {
        State* state;
        ~StateOwner() {
            if (state != nullptr) {
                state->~State();
            }
        }
    };

    static const Node& node_of(const Op& op) noexcept { return *static_cast<const Node*>(op.node); }

    template <class T, bool Present>
    static decltype(auto) stored(Frame& frame, std::size_t offset) noexcept {
        if constexpr (Present) {
            return object_at<T>(frame.block, offset);
        } else {
            return T{};
        }
    }

    static auto children_of(const Op& op, Frame& frame) {
        if constexpr (Kind == NodeKind::Decorator) {
            return Access::children(op, frame)[0];
        } else if constexpr (Kind == NodeKind::Composite) {
            return Access::children(op, frame);
        } else {
            return Absent{};
        }
    }

    /// Offers a hook everything. One that is optional and not there is skipped.
    template <class Hook, bool Required, class... Extra>
    static auto offer(const Op& op, Frame& frame, bool starting, Extra... extra) {
        using Below = decltype(children_of(op, frame));
        if constexpr (Required || TakesSome<Hook, const Entity, Context, Below, State, Memory, Extra...>) {
            const auto& entity = object_at<const Entity>(frame.block, entity_offset);
            Context context = Access::context(op, frame, starting);
            Below children = children_of(op, frame);
            decltype(auto) state = stored<State, has_state>(frame, op.state);
            decltype(auto) memory = stored<Memory, has_memory>(frame, op.memory);
            return call_with_some(Hook{node_of(op)}, entity, context, children, state, memory, extra...);
        }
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
            const Outcome outcome = run<Hook>(op, frame, starting);
            if (outcome.status() == Status::Running) {
                ::new (frame.block + op.wake_time) Time(Access::wake_time(outcome));
                frame.wake_at(Access::wake_time(outcome));
            }
            return outcome.status();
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
            if (!starting && frame.now() < object_at<Time>(frame.block, op.wake_time)) {
                frame.wake_at(object_at<Time>(frame.block, op.wake_time));
                return Status::Running;
            }
        }
        if constexpr (!std::derived_from<Node, Calm>) {
            frame.stays_awake = true;
        }
        if constexpr (has_state) {
            StateOwner owner{starting ? ::new (frame.block + op.state) State()
                                      : &object_at<State>(frame.block, op.state)};
            const Status status = run_to_status<Hook>(op, frame, starting);
            if (status == Status::Running) {
                owner.state = nullptr;
            }
            return status;
        } else {
            return run_to_status<Hook>(op, frame, starting);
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

    static void halt(const Op& op, Frame& frame, HaltReason reason) {
        const StateOwner owner{has_state ? &object_at<State>(frame.block, op.state) : nullptr};
        offer<HaltHook<Node>, Hooks<Node>::names_halt>(op, frame, false, reason);
    }

    template <class T>
    static StorageSpec storage() {
        StorageSpec spec{&state_ops<T>};
        if constexpr (HasReloaded<Node, T>) {
            spec.reloaded = [](const void* node, void* object, const ChildMap& children) {
                static_cast<const Node*>(node)->reloaded(*static_cast<T*>(object), children);
            };
        }
        return spec;
    }
};

}  // namespace graft::detail

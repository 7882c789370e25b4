// A lambda and its declared params, dressed as a node type.
#pragma once

#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>

#include <graft/context.hpp>
#include <graft/detail/call.hpp>
#include <graft/detail/declaration.hpp>
#include <graft/detail/lifecycle.hpp>
#include <graft/detail/signature.hpp>
#include <graft/param.hpp>

namespace graft::detail {

/// One param's value for the length of one call.
template <class Member>
class CallValue;

template <class T>
class CallValue<Param<T>> {
public:
    using Passed = const T&;

    CallValue(const Param<T>& param, const Context& context) : value_(param.get(context)) {}
    [[nodiscard]] const T& get() const noexcept { return value_; }
    void write_back(const Context& /*context*/) const noexcept {}

private:
    ReadAs<T> value_;
};

template <class T>
class CallValue<Output<T>> {
public:
    using Passed = T&;

    CallValue(const Output<T>& output, const Context& context)
        : output_(output), before_(output.get(context)), value_(before_) {}
    [[nodiscard]] T& get() noexcept { return value_; }
    void write_back(const Context& context) const {
        if (!(value_ == before_)) {
            output_.set(context, value_);
        }
    }

private:
    const Output<T>& output_;
    T before_;
    T value_;
};

template <class Member>
using Passed = typename CallValue<Member>::Passed;

/// Lets a member function be called as any other function is.
template <class Member, class Owner>
[[nodiscard]] auto callable(Member Owner::* member) noexcept {
    return std::mem_fn(member);
}
template <class Callback>
    requires(!std::is_member_pointer_v<Callback>)
[[nodiscard]] const Callback& callable(const Callback& callback) noexcept {
    return callback;  // NOLINT(bugprone-return-const-ref-from-parameter): it is called at once.
}

template <class Callback>
using Callable = std::remove_cvref_t<decltype(callable(std::declval<const Callback&>()))>;

/// Small captures sit in the node; anything else is shared by all the nodes of its type.
template <class Callback>
class HeldCallback {
public:
    HeldCallback(Catalog& catalog, Callback callback) : kept_(keep_copy(catalog, std::move(callback))) {}
    [[nodiscard]] const Callback& get() const noexcept { return *kept_; }

private:
    const Callback* kept_;
};

template <class Callback>
    requires std::is_trivially_copy_constructible_v<Callback> && (sizeof(Callback) <= 4 * sizeof(void*))
class HeldCallback<Callback> {
public:
    HeldCallback(Catalog& /*catalog*/, Callback callback) : callback_(callback) {}
    [[nodiscard]] const Callback& get() const noexcept { return callback_; }

private:
    Callback callback_;
};

template <class Entity, class Callback, class Places, class... Members>
class LambdaNode;

template <class Entity, class Callback, std::size_t... Place, class... Members>
class LambdaNode<Entity, Callback, std::index_sequence<Place...>, Members...> : public HasQuickTick {
public:
    LambdaNode(Catalog& catalog, Callback callback) : callback_(catalog, std::move(callback)) {}

    template <class... Declarations>
    void declare([[maybe_unused]] const TypeEntry& entry, const Declarations&... params) {
        (entry.declare(value_at<Place>(members_), params.name, params.options), ...);
    }

    auto tick(const Entity& entity, Context& context) const {
        if (start_hook_.call != nullptr && context.is_starting()) [[unlikely]] {
            start_hook_.call(start_hook_.callback, *this, entity, context, {});
        }
        return call_with_params(callable(callback_.get()), entity, context);
    }

    [[nodiscard]] bool can_tick_quickly() const {
        return start_hook_.call == nullptr && (is_literal(value_at<Place>(members_)) && ...);
    }

    /// With nothing to evaluate, this is little more than a jump to the lambda.
    auto quick_tick(const Entity& entity, Context& context) const {
        if constexpr (sizeof...(Members) == 0) {
            return call_with_some(callable(callback_.get()), entity, context);
        } else if constexpr ((Writable<Passed<Members>> || ...)) {
            return tick(entity, context);
        } else {
            const auto call = [this](auto&... leading) -> Returned<Callable<Callback>, decltype(leading)...> {
                return callable(callback_.get())(leading..., value_at<Place>(members_).literal()...);
            };
            return call_with_some(call, entity, context);
        }
    }

    void halt(const Entity& entity, Context& context, HaltReason reason) const {
        if (halt_hook_.call != nullptr) {
            halt_hook_.call(halt_hook_.callback, *this, entity, context, reason);
        }
    }

    template <class Function>
    static void end(NodeCall& call, Ending ending) {
        call_hook(*static_cast<const Function*>(Access::definition(call).inlined.end),
                  *static_cast<const LambdaNode*>(Access::object(call)),
                  object_at<const Entity>(Access::frame(call.context()).block, entity_offset), call.context(),
                  ending);
    }

    // These lambdas take either all the params or none.
    template <class Function>
    void set_start_hook(Catalog& catalog, Function function) {
        start_hook_.callback = keep_copy(catalog, std::move(function));
        start_hook_.call = [](const void* hook, const LambdaNode& node, const Entity& entity,
                              Context& context, HaltReason /*reason*/) {
            const auto& start = *static_cast<const Function*>(hook);
            static_assert(
                std::is_void_v<decltype(call_hook(start, node, entity, context, Absent{}))>,
                "on_start returns nothing: let the first tick, which follows at once, return the status");
            call_hook(start, node, entity, context, Absent{});
        };
    }

    template <class Function>
    void set_halt_hook(Catalog& catalog, Function function) {
        halt_hook_.callback = keep_copy(catalog, std::move(function));
        halt_hook_.call = [](const void* hook, const LambdaNode& node, const Entity& entity, Context& context,
                             HaltReason reason) {
            call_hook(*static_cast<const Function*>(hook), node, entity, context, reason);
        };
    }

private:
    template <class Function, class... Leading>
    using Returned = decltype(std::declval<const Function&>()(std::declval<Leading>()...,
                                                              std::declval<Passed<Members>>()...));

    template <class T>
    static bool is_literal(const Param<T>& param) {
        return !param.is_bound();
    }
    template <class T>
    static bool is_literal(const Output<T>& /*output*/) {
        return false;
    }

    template <class Reason, class Function>
    static auto call_hook(const Function& hook, const LambdaNode& node, const Entity& entity,
                          Context& context, Reason reason) {
        static_assert(!TakesEntityOrParam<Function, Entity, Passed<Members>...>,
                      "this argument could be the entity or the param: take both");
        if constexpr (TakesSome<Callable<Function>, const Entity, Context, Reason> &&
                      !Slips<Slip::ChangesANumber, Function, Entity>) {
            return call_with_some(callable(hook), entity, context, reason);
        } else {
            refuse_wrong_arguments<Function, Entity, Passed<Members>...>();
            return node.call_with_params(callable(hook), entity, context, reason);
        }
    }

    template <class Function, class... Extra>
    auto call_with_params(const Function& function, const Entity& entity, Context& context,
                          Extra... extra) const {
        if constexpr (sizeof...(Members) == 0) {
            return call_with_some(function, entity, context, extra...);
        } else {
            // Braces evaluate the params in the order declared, which matters to those that draw.
            // NOLINTNEXTLINE(misc-const-correctness): outputs write to it.
            Bundle<Numbered<CallValue<Members>, Place>...> values{
                {CallValue<Members>{value_at<Place>(members_), context}}...};
            const auto call = [&](auto&... leading) -> Returned<Function, decltype(leading)...> {
                return function(leading..., value_at<Place>(values).get()...);
            };
            if constexpr (std::is_void_v<decltype(call_with_some(call, entity, context, extra...))>) {
                call_with_some(call, entity, context, extra...);
                (value_at<Place>(values).write_back(context), ...);
            } else {
                auto result = call_with_some(call, entity, context, extra...);
                (value_at<Place>(values).write_back(context), ...);
                return result;
            }
        }
    }

    /// A start or halt lambda.
    struct Hook {
        const void* callback = nullptr;
        void (*call)(const void* callback, const LambdaNode&, const Entity&, Context&, HaltReason) = nullptr;
    };
    Hook start_hook_{};
    Hook halt_hook_{};
    Bundle<Numbered<Members, Place>...> members_{};
    HeldCallback<Callback> callback_;
};

}  // namespace graft::detail

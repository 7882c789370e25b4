// A lambda and its declared params, dressed as a node type.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

#include <graft/context.hpp>
#include <graft/detail/call.hpp>
#include <graft/detail/node_spec.hpp>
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

/// Small captures sit in the node; anything else is shared by all the nodes of its type.
template <class Callback>
class HeldCallback {
public:
    explicit HeldCallback(Callback callback)
        : shared_(std::make_shared<const Callback>(std::move(callback))) {}
    [[nodiscard]] const Callback& get() const noexcept { return *shared_; }

private:
    std::shared_ptr<const Callback> shared_;
};

template <class Callback>
    requires std::is_trivially_copy_constructible_v<Callback> && (sizeof(Callback) <= 4 * sizeof(void*))
class HeldCallback<Callback> {
public:
    explicit HeldCallback(Callback callback) : callback_(callback) {}
    [[nodiscard]] const Callback& get() const noexcept { return callback_; }

private:
    Callback callback_;
};

template <class Returned, class First, class... Rest>
std::remove_cvref_t<First> first_argument(const std::function<Returned(First, Rest...)>&);

template <class Function>
using FirstArgument = decltype(first_argument(std::function{std::declval<Function>()}));

/// A pointer converts to a bool, and an id to any number, but such an argument is meant for a param.
template <class Function, class Entity, class... Params>
concept MistakesEntityForParam =
    std::is_arithmetic_v<FirstArgument<Function>> && !std::is_same_v<FirstArgument<Function>, Entity> &&
    std::is_invocable_v<const Function&, Params...>;

template <class Entity, class Callback, class... Members>
class LambdaNode : public HasQuickTick {
public:
    using Hook = std::function<void(const LambdaNode&, const Entity&, Context&, HaltReason)>;

    explicit LambdaNode(Callback callback) : callback_(std::move(callback)) {}

    std::tuple<Members...> members;
    std::shared_ptr<const Hook> on_start;
    std::shared_ptr<const Hook> on_halt;

    auto tick(const Entity& entity, Context& context) const {
        if (on_start && context.is_starting()) [[unlikely]] {
            (*on_start)(*this, entity, context, {});
        }
        return call_with_params(callback_.get(), entity, context);
    }

    [[nodiscard]] bool can_tick_quickly() const {
        return !on_start &&
               std::apply([](const auto&... member) { return (is_literal(member) && ...); }, members);
    }

    /// With nothing to evaluate, this is little more than a jump to the lambda.
    auto quick_tick(const Entity& entity, Context& context) const {
        if constexpr ((std::is_const_v<std::remove_reference_t<typename CallValue<Members>::Passed>> &&
                       ...)) {
            return call_with_literals(std::index_sequence_for<Members...>{}, entity, context);
        } else {
            return tick(entity, context);
        }
    }

    void halt(const Entity& entity, Context& context, HaltReason reason) const {
        if (on_halt) {
            (*on_halt)(*this, entity, context, reason);
        }
    }

    /// A start or halt lambda takes either all the params or none.
    template <class Function, class... Extra>
    void call_hook(const Function& hook, const Entity& entity, Context& context, Extra... extra) const {
        if constexpr (TakesSome<Function, const Entity, Context, Extra...> &&
                      !MistakesEntityForParam<Function, Entity, typename CallValue<Members>::Passed...>) {
            call_with_some(hook, entity, context, extra...);
        } else {
            call_with_params(hook, entity, context, extra...);
        }
    }

private:
    template <class Function, class... Leading>
    using Returned =
        std::invoke_result_t<const Function&, Leading..., typename CallValue<Members>::Passed...>;

    template <class T>
    static bool is_literal(const Param<T>& param) {
        return !param.is_bound();
    }
    template <class T>
    static bool is_literal(const Output<T>& /*output*/) {
        return false;
    }

    template <std::size_t... Index>
    auto call_with_literals(std::index_sequence<Index...> /*indexes*/, const Entity& entity,
                            Context& context) const {
        const auto call = [this](auto&... leading) -> Returned<Callback, decltype(leading)...> {
            return std::invoke(callback_.get(), leading..., std::get<Index>(members).literal()...);
        };
        return call_with_some(call, entity, context);
    }

    template <class Function, class... Extra>
    auto call_with_params(const Function& function, const Entity& entity, Context& context,
                          Extra... extra) const {
        return call_with_params(std::index_sequence_for<Members...>{}, function, entity, context, extra...);
    }

    template <std::size_t... Index, class Function, class... Extra>
    auto call_with_params(std::index_sequence<Index...> /*indexes*/, const Function& function,
                          const Entity& entity, Context& context, Extra... extra) const {
        // Braces evaluate the params in the order declared, which matters to those that draw.
        // NOLINTNEXTLINE(misc-const-correctness): outputs write to it.
        [[maybe_unused]] std::tuple<CallValue<Members>...> values{
            CallValue<Members>{std::get<Index>(members), context}...};
        const auto call = [&](auto&... leading) -> Returned<Function, decltype(leading)...> {
            return std::invoke(function, leading..., std::get<Index>(values).get()...);
        };
        if constexpr (std::is_void_v<decltype(call_with_some(call, entity, context, extra...))>) {
            call_with_some(call, entity, context, extra...);
            (std::get<Index>(values).write_back(context), ...);
        } else {
            auto result = call_with_some(call, entity, context, extra...);
            (std::get<Index>(values).write_back(context), ...);
            return result;
        }
    }

    HeldCallback<Callback> callback_;
};

}  // namespace graft::detail

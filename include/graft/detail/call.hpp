// Calls a hook with just the arguments that it asks for.
#pragma once

#include <functional>
#include <type_traits>

namespace graft::detail {

template <class... Types>
struct TypeList {};

template <class Hook, class... Taken>
consteval bool takes_some(TypeList<Taken...> /*taken*/, TypeList<> /*offered*/) {
    return std::is_invocable_v<const Hook&, Taken&...>;
}

/// Whether `Hook` can be called with `Taken`, then any selection, in order, of what is offered.
template <class Hook, class... Taken, class Next, class... Rest>
consteval bool takes_some(TypeList<Taken...> taken, TypeList<Next, Rest...> /*offered*/) {
    if constexpr (takes_some<Hook>(TypeList<Taken..., Next>{}, TypeList<Rest...>{})) {
        return true;
    } else {
        return takes_some<Hook>(taken, TypeList<Rest...>{});
    }
}

template <class Hook, class... Offered>
concept TakesSome = takes_some<Hook>(TypeList<>{}, TypeList<Offered...>{});

template <class Hook, class... Taken>
struct Caller {
    static auto call(const Hook& hook, Taken&... taken) { return std::invoke(hook, taken...); }

    template <class Next, class... Rest>
    static auto call(const Hook& hook, Taken&... taken, Next& next, Rest&... rest) {
        if constexpr (takes_some<Hook>(TypeList<Taken..., Next>{}, TypeList<Rest...>{})) {
            return Caller<Hook, Taken..., Next>::call(hook, taken..., next, rest...);
        } else {
            return call(hook, taken..., rest...);
        }
    }
};

/// Earlier arguments are preferred when several selections fit.
template <class Hook, class... Offered>
auto call_with_some(const Hook& hook, Offered&... offered) {
    static_assert(TakesSome<Hook, Offered...>,
                  "a hook must be const, and take any of these, in this order: the entity, graft::Context&, "
                  "graft::Child or graft::Children, State&, Memory&, graft::HaltReason (halt only); a lambda "
                  "then takes one argument for each declared param");
    return Caller<Hook>::call(hook, offered...);
}

}  // namespace graft::detail

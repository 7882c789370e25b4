// Calls a hook with just the arguments that it asks for. Every file that registers a type compiles this many
// times over, so it keeps clear of std::tuple and std::invoke.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

namespace graft::detail {

template <class... Types>
struct TypeList {};

/// Stands in for an argument that a node type has no use for. No hook is offered it.
struct Absent {};

template <class T, std::size_t Place>
struct Numbered {
    T value;
};

/// A tuple of Numbered values.
template <class... Each>
struct Bundle : Each... {};

template <std::size_t Place, class T>
[[nodiscard]] T& value_at(Numbered<T, Place>& item) noexcept {
    return item.value;
}
template <std::size_t Place, class T>
[[nodiscard]] const T& value_at(const Numbered<T, Place>& item) noexcept {
    return item.value;
}

/// The first selection that `Hook` takes, as a TypeList of Numbered references: what is already `Taken`, then
/// some of what is offered from `Place` on. Absent if there is none.
template <class Hook, std::size_t Place, class... Taken>
consteval auto first_fit(TypeList<Taken...> taken, TypeList<> /*offered*/) {
    if constexpr (requires(const Hook& hook, Taken... each) { hook(each.value...); }) {
        return taken;
    } else {
        return Absent{};
    }
}

template <class Hook, std::size_t Place, class... Taken, class Next, class... Rest>
consteval auto first_fit(TypeList<Taken...> taken, TypeList<Next, Rest...> /*offered*/) {
    if constexpr (std::is_same_v<Next, Absent>) {
        return first_fit<Hook, Place + 1>(taken, TypeList<Rest...>{});
    } else if constexpr (constexpr auto with_next = first_fit<Hook, Place + 1>(
                             TypeList<Taken..., Numbered<Next&, Place>>{}, TypeList<Rest...>{});
                         !std::is_same_v<decltype(with_next), const Absent>) {
        return with_next;
    } else {
        return first_fit<Hook, Place + 1>(taken, TypeList<Rest...>{});
    }
}

template <class Hook, class... Offered>
using FirstFit = decltype(first_fit<Hook, 0>(TypeList<>{}, TypeList<Offered...>{}));

/// Whether `Hook` can be called with any selection, in order, of what is offered.
template <class Hook, class... Offered>
concept TakesSome = !std::is_same_v<FirstFit<Hook, Offered...>, Absent>;

template <class Hook, class... Taken, std::size_t... Place, class... Offered>
auto call_with(const Hook& hook, TypeList<Taken...> /*taken*/, std::index_sequence<Place...> /*places*/,
               Offered&... offered) {
    [[maybe_unused]] const Bundle<Numbered<Offered&, Place>...> offers{{offered}...};
    return hook(static_cast<const Taken&>(offers).value...);
}

/// Earlier arguments are preferred when several selections fit.
template <class Hook, class... Offered>
auto call_with_some(const Hook& hook, Offered&... offered) {
    static_assert(TakesSome<Hook, Offered...>,
                  "a hook must be const, and take any of these, in this order: the entity, graft::Context&, "
                  "graft::Child or graft::Children, State&, Memory&, graft::HaltReason (halt only) or "
                  "graft::Ending (end only); a lambda "
                  "then takes one argument for each declared param");
    return call_with(hook, FirstFit<Hook, Offered...>{}, std::index_sequence_for<Offered...>{}, offered...);
}

}  // namespace graft::detail

// Mistakes that show in the declared arguments of a callback, though it could be called. One that is generic
// or overloaded declares none, and passes.
#pragma once

#include <cstdint>
#include <functional>
#include <type_traits>
#include <utility>

#include <graft/detail/call.hpp>
#include <graft/detail/type_id.hpp>

namespace graft::detail {

template <class Returned, class... Arguments>
TypeList<Arguments...> arguments_of(Returned (*)(Arguments...));
template <class Returned, class Owner, class... Arguments>
TypeList<Owner*, Arguments...> arguments_of(Returned (Owner::*)(Arguments...));
template <class Returned, class Owner, class... Arguments>
TypeList<Owner*, Arguments...> arguments_of(Returned (Owner::*)(Arguments...) const);

template <class First, class... Rest>
TypeList<Rest...> without_first(TypeList<First, Rest...>);

template <class Lambda>
auto arguments_of(const Lambda&) -> decltype(without_first(arguments_of(&Lambda::operator())));

template <class Callback>
using ArgumentsOf = decltype(arguments_of(std::declval<const Callback&>()));

template <class Returned, class Owner, class... Arguments>
void needs_write_access(Returned (Owner::*)(Arguments...));

template <class Callback>
concept IsMutable = requires { needs_write_access(&Callback::operator()); };

template <class T, class... Arguments>
std::bool_constant<(std::is_same_v<T, Arguments> || ...)> takes_by_value(TypeList<Arguments...>);

/// Whether a hook, given as the type of a pointer to it, takes a copy of a T.
template <class Hook, class T>
concept Copies = decltype(takes_by_value<T>(ArgumentsOf<Hook>{}))::value;

template <class T>
concept Writable = std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>;

/// Platforms differ in which of `long` and `long long` is std::int64_t.
template <class Left, class Right>
concept Alike = std::is_same_v<Left, Right> ||
                (WholeNumber<Left> && WholeNumber<Right> && sizeof(Left) == sizeof(Right) &&
                 std::is_signed_v<Left> == std::is_signed_v<Right>);

/// C++ would turn a pointer into a bool, an id into a speed, or 0.75 into 0.
template <class Given, class Taken>
concept ChangesToNumber = std::is_arithmetic_v<std::remove_cvref_t<Taken>> &&
                          !Alike<std::remove_cvref_t<Given>, std::remove_cvref_t<Taken>>;

enum class Slip : std::uint8_t { None, ChangesANumber, LosesAWrite };

/// The last arguments get what is `Given`. A number before those can only be the entity.
template <class Entity, class... Given, class... Taken>
consteval Slip find_slip(TypeList<Given...> /*given*/, [[maybe_unused]] TypeList<Taken...> taken) {
    if constexpr (sizeof...(Given) < sizeof...(Taken)) {
        return find_slip<Entity>(TypeList<Entity, Given...>{}, taken);
    } else if constexpr (sizeof...(Given) == sizeof...(Taken)) {
        if ((ChangesToNumber<Given, Taken> || ...)) {
            return Slip::ChangesANumber;
        }
        return ((Writable<Given> && !Writable<Taken>) || ...) ? Slip::LosesAWrite : Slip::None;
    } else {
        return Slip::None;
    }
}

template <Slip Kind, class Callback, class Entity, class... Given>
concept Slips = find_slip<Entity>(TypeList<Given...>{}, ArgumentsOf<Callback>{}) == Kind;

template <class Only>
std::remove_cvref_t<Only> only_type(TypeList<Only>);

/// A start or halt lambda may leave its params out, so one such argument could mean either.
template <class Callback, class Entity, class... Given>
concept TakesEntityOrParam = std::is_same_v<decltype(only_type(TypeList<Given...>{})), Entity> &&
                             std::is_same_v<decltype(only_type(ArgumentsOf<Callback>{})), Entity>;

template <class Callback, class Entity, class... Given>
consteval void refuse_wrong_arguments() {
    static_assert(sizeof...(Given) == 0 || !std::is_bind_expression_v<Callback>,
                  "std::bind accepts any arguments, so it would get the wrong ones: write a lambda");
    static_assert(
        !Slips<Slip::ChangesANumber, Callback, Entity, Given...>,
        "each number or bool that a lambda takes needs a graft::param of just that type, in the same "
        "order; or it is the entity");
}

}  // namespace graft::detail

#include "language/expr/term.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <tuple>

#include "base/generator.hpp"
#include "language/expr/operations.hpp"

namespace graft::detail {

namespace {

Scalar give_constant(const Term& term, Environment& /*environment*/) {
    return term.constant;
}

/// `Size` is that of a value that fits a Scalar, or 0 for one that is handed out by address.
template <std::size_t Size>
Scalar load(const void* object) {
    Scalar value{.whole = 0};
    if constexpr (Size == 0) {
        value.object = object;
    } else {
        std::memcpy(&value, object, Size);
    }
    return value;
}

template <std::size_t Size>
Scalar read_own_key(const Term& term, Environment& environment) {
    return load<Size>(environment.block + term.constant.whole);
}

template <std::size_t Size>
Scalar read_global(const Term& term, Environment& environment) {
    environment.read_global = true;
    return load<Size>(term.constant.object);
}

template <std::size_t Size>
Term key_term(const KeyRef& key) {
    if (key.global != nullptr) {
        return {.function = &read_global<Size>, .constant = {.object = key.global}, .type = key.type};
    }
    return {.function = &read_own_key<Size>, .constant = {.whole = key.offset}, .type = key.type};
}

Term literal_term(const ValueType& type, Scalar value) {
    return {.function = &give_constant, .constant = value, .type = &type};
}

}  // namespace

bool Term::is_literal() const {
    return function == &give_constant;
}

bool Term::uses_random() const {
    const auto draws = [](const Term* term) { return term != nullptr && term->uses_random(); };
    return function == &operations::random || std::ranges::any_of(operands, draws) ||
           (function == &operations::choose && draws(static_cast<const Term*>(constant.object)));
}

const Term& TermPool::add(const Term& term) {
    const auto fields = [](const Term& of) {
        return std::tuple{of.function, of.operands, of.constant.whole, of.type};
    };
    const std::hash<const void*> address;
    const std::uint64_t hash = combine(combine(address(term.operands[0]), address(term.operands[1])),
                                       static_cast<std::uint64_t>(term.constant.whole));
    const Term*& recent = recent_[hash % recent_.size()];
    if (recent == nullptr || fields(*recent) != fields(term)) {
        recent = &terms_.emplace_back(term);
    }
    return *recent;
}

const Term& TermPool::literal(const Value& value) {
    const ValueKind kind = value.type().id.kind;
    if (!fits_scalar(kind)) {
        large_literals_.push_back(value);
        return add(literal_term(value.type(), load<0>(value.data())));
    }
    return add(literal_term(value.type(), kind == ValueKind::Bool
                                              ? load<sizeof(bool)>(value.data())
                                              : load<sizeof(std::int64_t)>(value.data())));
}

const Term& TermPool::literal(std::int64_t whole) {
    return add(literal_term(builtin_type(ValueKind::Int), {.whole = whole}));
}

const Term& TermPool::literal(double real) {
    return add(literal_term(builtin_type(ValueKind::Float), {.real = real}));
}

const Term& TermPool::key(const KeyRef& key) {
    const ValueKind kind = key.type->id.kind;
    if (kind == ValueKind::Bool) {
        return add(key_term<sizeof(bool)>(key));
    }
    return add(fits_scalar(kind) ? key_term<sizeof(std::int64_t)>(key) : key_term<0>(key));
}

}  // namespace graft::detail

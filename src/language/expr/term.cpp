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
    environment.reads |= reads_global;
    return load<Size>(term.constant.object);
}

template <std::size_t Size>
Term key_term(const KeyRef& key) {
    if (key.global != nullptr) {
        return {.function = &read_global<Size>, .constant = {.object = key.global}, .type = key.type};
    }
    return {.function = &read_own_key<Size>, .constant = {.whole = key.offset}, .type = key.type};
}

/// The operand gives the default.
Scalar read_shared(const Term& term, Environment& environment) {
    environment.reads |= reads_group;
    const NamedValue* const value =
        environment.surroundings->shared_value(static_cast<std::uint64_t>(term.constant.whole));
    return scalar_of(
        value != nullptr && &value->type() == term.type ? value->data() : term.operands[0]->constant.object,
        term.kind());
}

/// The operands give the default and the event's hash.
Scalar read_event_field(const Term& term, Environment& environment) {
    const NamedValue* const field =
        environment.surroundings->event_field(static_cast<std::uint64_t>(term.operands[1]->constant.whole),
                                              static_cast<std::uint64_t>(term.constant.whole));
    Scalar value = term.operands[0]->constant;
    const auto take = [&](const void* object) { value = scalar_of(object, term.kind()); };
    if (field != nullptr && !use_as(*term.type, field->type(), field->data(), take)) {
        environment.mishap = Mishap::FieldOfOtherType;
    }
    return value;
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
           (function == &operations::choose && draws(static_cast<const Term*>(constant.object))) ||
           ((function == &operations::lerp || function == &operations::curve) &&
            std::ranges::any_of(more_operands(*this), draws));
}

Scalar scalar_of(const void* object, ValueKind kind) {
    if (kind == ValueKind::Bool) {
        return load<sizeof(bool)>(object);
    }
    return fits_scalar(kind) ? load<sizeof(std::int64_t)>(object) : load<0>(object);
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
    }
    return add(literal_term(value.type(), scalar_of(value.data(), kind)));
}

const Term& TermPool::literal(std::int64_t whole) {
    return add(literal_term(builtin_type(ValueKind::Int), {.whole = whole}));
}

const Term& TermPool::literal(double real) {
    return add(literal_term(builtin_type(ValueKind::Float), {.real = real}));
}

const Term& TermPool::event_field(std::uint64_t event, std::uint64_t field, const ValueType& type) {
    return add({.function = &read_event_field,
                .operands = {&literal(Value{type}), &literal(static_cast<std::int64_t>(event))},
                .constant = {.whole = static_cast<std::int64_t>(field)},
                .type = &type});
}

const Term& TermPool::with_operands(Term::Function function, const ValueType& type,
                                    std::vector<const Term*> operands) {
    return add({.function = function,
                .constant = {.object = &operand_lists_.emplace_back(std::move(operands))},
                .type = &type});
}

const Term& TermPool::key(const KeyRef& key) {
    if (key.shared_name != 0) {
        const Term& initial = add(literal_term(*key.type, load<0>(key.global)));
        return add({.function = &read_shared,
                    .operands = {&initial},
                    .constant = {.whole = static_cast<std::int64_t>(key.shared_name)},
                    .type = key.type});
    }
    const ValueKind kind = key.type->id.kind;
    if (kind == ValueKind::Bool) {
        return add(key_term<sizeof(bool)>(key));
    }
    return add(fits_scalar(kind) ? key_term<sizeof(std::int64_t)>(key) : key_term<0>(key));
}

}  // namespace graft::detail

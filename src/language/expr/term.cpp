#include "language/expr/term.hpp"

#include <algorithm>
#include <cstring>
#include <functional>
#include <tuple>

#include "base/generator.hpp"
#include "language/expr/operations.hpp"

namespace graft::detail {

namespace {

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

Scalar address_of_own_key(const Term& term, Environment& environment) {
    environment.reads |= term.key_input();
    return load<0>(environment.block + term.key_offset());
}

/// The operand gives its input.
template <std::size_t Size>
Scalar read_global(const Term& term, Environment& environment) {
    environment.reads |= static_cast<Inputs>(term.operands[0]->constant.whole);
    return load<Size>(term.constant.object);
}

/// The operand gives the default.
Scalar read_shared(const Term& term, Environment& environment) {
    environment.reads |= group_input;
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
    return {.constant = value, .type = &type};
}

}  // namespace

bool Term::uses(Function wanted) const {
    const auto uses_it = [wanted](const Term* term) { return term != nullptr && term->uses(wanted); };
    return function == wanted || std::ranges::any_of(operands, uses_it) ||
           (function == &operations::choose && uses_it(static_cast<const Term*>(constant.object))) ||
           ((function == &operations::lerp || function == &operations::curve) &&
            std::ranges::any_of(more_operands(*this), uses_it));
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
    const Term*& recent = recent_[static_cast<std::size_t>(hash % recent_.size())];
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
                                    Vector<const Term*> operands) {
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
    const auto by_size = [kind](Term::Function flag, Term::Function word, Term::Function large) {
        const Term::Function small = kind == ValueKind::Bool ? flag : word;
        return fits_scalar(kind) ? small : large;
    };
    if (key.global != nullptr) {
        return add(
            {.function = by_size(&read_global<sizeof(bool)>, &read_global<sizeof(Scalar)>, &read_global<0>),
             .operands = {&literal(static_cast<std::int64_t>(key.input()))},
             .constant = {.object = key.global},
             .type = key.type});
    }
    return add({.function = by_size(&read_own_flag, &read_own_word, &address_of_own_key),
                .constant = {.whole = static_cast<std::int64_t>((key.input() << 32U) | key.offset)},
                .type = key.type});
}

}  // namespace graft::detail

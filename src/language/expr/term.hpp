// Compiled expressions: trees of typed terms that read slots, with no names left in them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include <graft/detail/op.hpp>

#include "types/value.hpp"

namespace graft::detail {

/// Where a key's value lives, and the bit that says whether it has been written. A key that has not holds its
/// default.
struct KeyRef {
    const ValueType* type = nullptr;
    /// These two are null for a key of the agent, which is at `offset` and `mark_offset` in its block.
    void* global = nullptr;
    std::byte* global_mark = nullptr;
    std::uint32_t offset = 0;
    std::uint32_t mark_offset = 0;
    std::byte mark_bit{1};

    [[nodiscard]] void* address(std::byte* block) const {
        return global != nullptr ? global : block + offset;
    }
    [[nodiscard]] bool is_written(std::byte* block) const {
        return (marks(block) & mark_bit) != std::byte{0};
    }
    void mark_written(std::byte* block) const { marks(block) |= mark_bit; }

    /// Every write by a node or by the game goes through here. A global needs no `block`.
    void write(std::byte* block, const void* value) const {
        type->ops->assign(address(block), value);
        mark_written(block);
    }
    /// Leaves the key not written. `initial` must be its default.
    void reset(std::byte* block, const void* initial) const {
        type->ops->assign(address(block), initial);
        marks(block) &= ~mark_bit;
    }

private:
    [[nodiscard]] std::byte& marks(std::byte* block) const {
        return global != nullptr ? *global_mark : block[mark_offset];
    }
};

/// What an evaluation reads, and what it has to tell afterwards.
struct Environment {
    const std::byte* block = nullptr;
    std::uint64_t* generator = nullptr;
    Time now{};
    /// It read the clock or drew a number, so the next evaluation may differ.
    bool unrepeatable = false;
    bool read_global = false;
    bool divided_by_zero = false;
};

struct Term {
    using Function = Scalar (*)(const Term& term, Environment& environment);

    Function function = nullptr;
    std::array<const Term*, 2> operands{};
    /// A literal's value, a global's address, a key's offset or a third operand.
    Scalar constant{};
    const ValueType* type = nullptr;

    [[nodiscard]] bool is_literal() const;
    [[nodiscard]] bool uses_random() const;
    [[nodiscard]] Scalar evaluate(Environment& environment) const { return function(*this, environment); }
    [[nodiscard]] ValueKind kind() const { return type->id.kind; }
};

/// Whether a Scalar holds this kind of value itself, and not its address.
[[nodiscard]] constexpr bool fits_scalar(ValueKind kind) {
    return kind == ValueKind::Bool || kind == ValueKind::Int || kind == ValueKind::Float ||
           kind == ValueKind::Entity;
}

/// The address of the object that `value` holds or points to.
[[nodiscard]] inline const void* object_of(const Scalar& value, ValueKind kind) {
    return fits_scalar(kind) ? &value : value.object;
}

/// Owns the terms of one program.
class TermPool {
public:
    /// A term equal to a recent one shares its place.
    const Term& add(const Term& term);

    const Term& literal(const Value& value);
    const Term& literal(std::int64_t whole);
    const Term& literal(double real);
    const Term& key(const KeyRef& key);

private:
    std::deque<Term> terms_;
    std::array<const Term*, 256> recent_{};
    std::vector<Value> large_literals_;
};

}  // namespace graft::detail

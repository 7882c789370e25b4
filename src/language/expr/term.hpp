// Compiled expressions: trees of typed terms that read slots, with no names left in them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <deque>
#include <optional>
#include <vector>

#include <graft/detail/op.hpp>

#include "base/containers.hpp"
#include "types/named_value.hpp"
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
    std::uint8_t input_bit = 0;
    /// For a `shared` key, this is the hash of its name, and `global` holds its default. Each group has a
    /// value.
    std::uint64_t shared_name = 0;

    [[nodiscard]] Inputs input() const { return Inputs{1} << input_bit; }
    [[nodiscard]] bool holds_tree() const {
        return type->id.kind == ValueKind::Custom && type == &tree_type();
    }
    [[nodiscard]] void* address(std::byte* block) const {
        return global != nullptr ? global : block + offset;
    }
    [[nodiscard]] bool is_written(std::byte* block) const {
        return (marks(block) & mark_bit) != std::byte{0};
    }
    void mark_written(std::byte* block) const { marks(block) |= mark_bit; }

    /// Whether a write of `value` over `current` could make a node that read the key do something else. A
    /// subtree's argument is put back once it has been written, even with its own value.
    [[nodiscard]] bool is_changed_by(const void* value, const void* current, std::byte* block) const {
        return may_differ(*type, current, value) || (global == nullptr && !is_written(block));
    }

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
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): only a global comes without a block.
        return global != nullptr ? *global_mark : block[mark_offset];
    }
};

/// What an evaluation can read outside the agent's block and the globals. A null value means that the default
/// holds.
class Surroundings {
public:
    [[nodiscard]] virtual const NamedValue* shared_value(std::uint64_t name) = 0;
    [[nodiscard]] virtual const NamedValue* event_field(std::uint64_t event, std::uint64_t field) = 0;
    /// It is empty if the game has not said which entity each agent is.
    [[nodiscard]] virtual std::optional<EntityId> own_entity() = 0;

protected:
    ~Surroundings() = default;
};

/// What went wrong in an evaluation, which still gave a value.
enum class Mishap : std::uint8_t { None, DividedByZero, IndexOutOfRange, FieldOfOtherType, NoEntityIds };

/// What an evaluation reads, and what it has to tell afterwards.
struct Environment {
    const std::byte* block = nullptr;
    std::uint64_t* generator = nullptr;
    Time now{};
    Surroundings* surroundings = nullptr;
    /// It read the clock or drew a number, so the next evaluation may differ.
    bool unrepeatable = false;
    Inputs reads = 0;
    Mishap mishap = Mishap::None;
};

struct Term {
    using Function = Scalar (*)(const Term& term, Environment& environment);

    /// It is null for a literal.
    Function function = nullptr;
    std::array<const Term*, 2> operands{};
    /// A literal's value, a global's address, where a key is, or whatever else the function needs.
    Scalar constant{};
    const ValueType* type = nullptr;

    [[nodiscard]] bool is_literal() const { return function == nullptr; }
    /// Whether it, or a term below it, has that function.
    [[nodiscard]] bool uses(Function wanted) const;
    [[nodiscard]] Scalar evaluate(Environment& environment) const {
        return is_literal() ? constant : function(*this, environment);
    }
    [[nodiscard]] ValueKind kind() const { return type->id.kind; }

    // For a key of the agent's own, the constant holds its input above its offset.
    [[nodiscard]] std::uint32_t key_offset() const { return static_cast<std::uint32_t>(constant.whole); }
    [[nodiscard]] Inputs key_input() const { return static_cast<Inputs>(constant.whole) >> 32U; }
};

template <std::size_t Size>
[[nodiscard]] Scalar read_own_key(const Term& term, Environment& environment) {
    environment.reads |= term.key_input();
    Scalar value{.whole = 0};
    std::memcpy(&value, environment.block + term.key_offset(), Size);
    return value;
}

// These two read a key of the agent's own that fits a Scalar.
[[nodiscard]] inline Scalar read_own_word(const Term& term, Environment& environment) {
    return read_own_key<sizeof(Scalar)>(term, environment);
}

[[nodiscard]] inline Scalar read_own_flag(const Term& term, Environment& environment) {
    return read_own_key<sizeof(bool)>(term, environment);
}

/// Whether a Scalar holds this kind of value itself, and not its address.
[[nodiscard]] constexpr bool fits_scalar(ValueKind kind) {
    return kind == ValueKind::Bool || kind == ValueKind::Int || kind == ValueKind::Float ||
           kind == ValueKind::Entity;
}

/// The address of the object that `value` holds or points to.
[[nodiscard]] inline const void* object_of(const Scalar& value, ValueKind kind) {
    return fits_scalar(kind) ? &value : value.object;
}

/// A Scalar for the object at that address.
[[nodiscard]] Scalar scalar_of(const void* object, ValueKind kind);

/// For a term that TermPool::with_operands() made.
[[nodiscard]] inline const Vector<const Term*>& more_operands(const Term& term) {
    return *static_cast<const Vector<const Term*>*>(term.constant.object);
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
    const Term& event_field(std::uint64_t event, std::uint64_t field, const ValueType& type);
    /// The operands follow each other in Term::constant; see more_operands().
    const Term& with_operands(Term::Function function, const ValueType& type, Vector<const Term*> operands);

private:
    Deque<Term> terms_;
    std::array<const Term*, 256> recent_{};
    Vector<Value> large_literals_;
    Deque<Vector<const Term*>> operand_lists_;
};

}  // namespace graft::detail

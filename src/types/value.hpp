#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <graft/detail/type_id.hpp>

#include "base/containers.hpp"
#include "types/object_ops.hpp"

namespace graft::detail {

/// What graft.nodes.json tells of a game's value type.
struct ValueSketch {
    /// As JSON.
    std::string default_text = "null";
    /// An enum's names.
    std::vector<std::string> choices{};
};

/// A type that keys can hold.
struct ValueType {
    std::string name;
    TypeId id;
    const ObjectOps* ops = nullptr;
    /// A game's type known only from graft.nodes.json. It is held as its JSON text, which is empty for the
    /// default.
    bool opaque = false;
    /// For a game's type.
    ValueSketch sketch{};

    /// A list is of the kind Custom, and has these four.
    const ValueType* item_type = nullptr;
    std::size_t (*item_count)(const void* list) = nullptr;
    const void* (*item_at)(const void* list, std::size_t index) = nullptr;
    decltype(ListType::append) append_item = nullptr;
    /// The type of its lists. A list has none.
    const ValueType* list_type = nullptr;

    /// Whether the game registered it, or its items' type.
    [[nodiscard]] bool is_games() const;
};

[[nodiscard]] ValueType make_list_of(const ValueType& item, const ListType& list, const ObjectOps& ops);

/// `kind` is not Custom.
[[nodiscard]] const ValueType& builtin_type(ValueKind kind);

/// It is of the kind Custom, and holds a TreePath.
[[nodiscard]] const ValueType& tree_type();

/// A value of no type that Graft knows, as its JSON text.
[[nodiscard]] const ValueType& json_type();

/// The number that an `int` or a `float` holds.
[[nodiscard]] double number_at(const void* object, ValueKind kind);

/// A value on the heap, outside any agent's block. Copies share the one object.
class Value {
public:
    Value() = default;
    /// The type's own default.
    explicit Value(const ValueType& type);
    Value(const ValueType& type, const void* source);

    explicit operator bool() const { return type_ != nullptr; }
    [[nodiscard]] const ValueType& type() const { return *type_; }
    [[nodiscard]] void* data() const { return data_.get(); }

    [[nodiscard]] bool equals(const void* other) const { return type_->ops->equal(data(), other); }
    [[nodiscard]] bool equals(const Value& other) const {
        return type_ == other.type_ && equals(other.data());
    }

private:
    const ValueType* type_ = nullptr;
    std::shared_ptr<void> data_;
};

/// Calls `use(const void*)` with the value as the `wanted` type, if it is one or is a number that fits.
/// Returns whether it did.
template <class Use>
bool use_as(const ValueType& wanted, const ValueType& type, const void* value, const Use& use) {
    if (&type == &wanted) {
        use(value);
        return true;
    }
    if (type.id.kind == ValueKind::Int && wanted.id.kind == ValueKind::Float) {
        const auto real = static_cast<double>(*static_cast<const std::int64_t*>(value));
        use(&real);
        return true;
    }
    if (type.id.kind == ValueKind::Float && wanted.id.kind == ValueKind::Int) {
        const double real = *static_cast<const double*>(value);
        if (real >= -0x1p63 && real < 0x1p63 && std::trunc(real) == real) {
            const auto whole = static_cast<std::int64_t>(real);
            use(&whole);
            return true;
        }
    }
    return false;
}

/// Sleepers stay asleep when the same value is written again. A game's `==` may overlook a change, and so may
/// that of floats, in a thread that takes subnormal numbers for zero.
[[nodiscard]] bool may_differ(const ValueType& type, const void* left, const void* right);

/// A heap object made by `ops`: a copy of `source`, or a default one if that is null.
[[nodiscard]] std::shared_ptr<void> make_object(const ObjectOps& ops, const void* source = nullptr);

}  // namespace graft::detail

#pragma once

#include <memory>
#include <string>
#include <vector>

#include <graft/detail/type_id.hpp>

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
};

/// `kind` is not Custom.
[[nodiscard]] const ValueType& builtin_type(ValueKind kind);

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

/// A heap object made by `ops`: a copy of `source`, or a default one if that is null.
[[nodiscard]] std::shared_ptr<void> make_object(const ObjectOps& ops, const void* source = nullptr);

}  // namespace graft::detail

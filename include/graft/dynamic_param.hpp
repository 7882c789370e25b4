// Params whose types are not known when the game is compiled.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <graft/context.hpp>

namespace graft {

namespace detail {
class Binder;
struct ValueType;
}  // namespace detail

/// How tree files write a param.
enum class ParamForm : std::uint8_t {
    Value,      ///< A literal or a binding.
    Literal,    ///< A literal only.
    Output,     ///< `{"key": NAME}`, for the node to write.
    Condition,  ///< The text of a bool expression.
    KeyName,    ///< The name of a key of any type, for the node to write.
    AnyValue,   ///< A literal or binding of the KeyName param's type, or of any type if there is none.
};

/// What a param holds at one moment. It is valid until the key behind it is next written.
class DynamicValue {
public:
    /// As tree files name it. Empty for a param that is not given.
    [[nodiscard]] std::string_view type() const noexcept;
    /// Points to a bool, std::int64_t, double, std::string, Vec3, EntityId or the game's own type, for as
    /// long as this object lives. Null for a param that is not given.
    [[nodiscard]] const void* data() const noexcept { return is_small_ ? &value_ : value_.object; }
    /// As tree files write it, but text has no quotes.
    [[nodiscard]] std::string to_text() const;

private:
    friend class DynamicParam;

    detail::Scalar value_{.object = nullptr};
    const detail::ValueType* type_ = nullptr;
    bool is_small_ = false;
};

/// A param of a NodeDefinition; or a member of a struct, for the forms that Param and Output do not have.
class DynamicParam {
public:
    [[nodiscard]] DynamicValue get(const Context& context) const {
        return term_ != nullptr ? with(detail::evaluate(*term_, context.op_, context.frame_))
                                : DynamicValue{};
    }
    /// The value of a param that is not bound, for a `reloaded` hook, which has no context.
    [[nodiscard]] DynamicValue literal() const noexcept;

    /// Writes the key of an Output or a KeyName, and does nothing for any other param. `value` points to an
    /// object of that key's type.
    void set(const Context& context, const void* value) const {
        if (key_ != nullptr) {
            detail::store(*key_, value, context.frame_);
        }
    }

    /// Whether it has a value, from the file or by default.
    [[nodiscard]] bool is_given() const noexcept { return term_ != nullptr; }
    /// Whether the value comes from a key or an expression.
    [[nodiscard]] bool is_bound() const noexcept { return is_bound_; }

private:
    friend class detail::Binder;

    [[nodiscard]] DynamicValue with(detail::Scalar scalar) const noexcept {
        DynamicValue value = empty_;
        value.value_ = scalar;
        return value;
    }
    void connect(const detail::Term& term, const detail::KeyRef* key, bool is_bound) noexcept;

    const detail::Term* term_ = nullptr;
    const detail::KeyRef* key_ = nullptr;
    /// It has the param's type.
    DynamicValue empty_;
    bool is_bound_ = false;
};

}  // namespace graft

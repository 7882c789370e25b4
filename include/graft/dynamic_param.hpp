// Params whose types are not known when the game is compiled.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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
    AnyOutput,  ///< `{"key": NAME}` of any type, for the node to write.
    AnyList,    ///< A literal or binding that is a list of the AnyOutput param's type.
};

/// What Graft keeps for each agent beside a param, in the nodes that give it. Saves and reloads carry it.
enum class ParamKeeps : std::uint8_t {
    Nothing,
    Copy,    ///< A value of the param's own type.
    Moment,  ///< A count of Time's units, as an `int`.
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
    /// Even a text has quotes here.
    [[nodiscard]] std::string to_json() const;

    /// The number of items in a list; 0 for any other value.
    [[nodiscard]] std::size_t size() const noexcept;
    /// Points to an item of a list, as data() would. The index must be below size().
    [[nodiscard]] const void* item(std::size_t index) const noexcept;

    /// A value that is not even equal to itself, as NaN is, counts as the same as another such one.
    [[nodiscard]] bool is_same_as(const DynamicValue& other) const;

private:
    friend class DynamicParam;
    friend class OwnedValue;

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
    /// The same, but it leaves the agent's generator as it was.
    [[nodiscard]] DynamicValue peek(const Context& context) const;

    /// The value of a param that is not bound, for a `reloaded` hook, which has no context.
    [[nodiscard]] DynamicValue literal() const noexcept;

    /// Writes the key of an Output, an AnyOutput or a KeyName, and does nothing for any other param. `value`
    /// points to an object of that key's type.
    void set(const Context& context, const void* value) const {
        if (key_ != nullptr) {
            detail::store(*key_, value, context.op_, context.frame_);
        }
    }

    /// Stores what the param `keeps`. `value` points to an object of that type.
    void keep(Context& context, const void* value) const;
    /// What was last stored. It has no type if nothing was, or if an edit has changed the type since.
    [[nodiscard]] DynamicValue kept(const Context& context) const;

    /// For a literal that is one of the param's `choices`, this is its index there.
    [[nodiscard]] std::optional<std::size_t> choice() const noexcept { return choice_; }

    /// The name lasts as long as the node. Only a param that its type does not declare has one here; a
    /// literal of such a param has the type "JSON", and data() points to its text.
    [[nodiscard]] std::string_view name() const noexcept { return name_; }

    /// Whether it has a value, from the file or by default.
    [[nodiscard]] bool is_given() const noexcept { return term_ != nullptr; }
    /// Whether set() has a key to write.
    [[nodiscard]] bool is_writable() const noexcept { return key_ != nullptr; }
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
    const detail::KeyRef* kept_ = nullptr;
    std::optional<std::size_t> choice_;
    std::string_view name_;
    /// It has the param's type.
    DynamicValue empty_;
    bool is_bound_ = false;
};

}  // namespace graft

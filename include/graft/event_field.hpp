#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <type_traits>

#include <graft/detail/op.hpp>
#include <graft/detail/type_id.hpp>
#include <graft/fwd.hpp>

namespace graft {

namespace detail {
class FieldResolver;
}

/// One field of an event that is being sent, as in `{"amount", 3}`. It refers to its name, and to any value
/// that is not a number, a bool or an entity, so make it only for the call that takes it.
class EventField {
public:
    template <class T>
    EventField(std::string_view name, const T& value) noexcept : name_(name), type_(detail::type_id<T>()) {
        if constexpr (detail::Text<T>) {
            text_ = value;
        } else if constexpr (std::is_same_v<T, bool>) {
            value_.flag = value;
        } else if constexpr (detail::WholeNumber<T>) {
            value_.whole = detail::convert<std::int64_t>(value);
        } else if constexpr (std::is_floating_point_v<T>) {
            value_.real = static_cast<double>(value);
        } else if constexpr (std::is_same_v<T, EntityId>) {
            value_.entity = value;
        } else {
            value_.object = &value;
        }
    }

    /// This is for a caller that knows the type only by its name in tree files. `value` points to an object
    /// of that type.
    EventField(std::string_view name, std::string_view type, const void* value) noexcept
        : name_(name), type_{detail::ValueKind::Custom}, type_name_(type), value_{.object = value} {}

    /// A value as a tree file would write it. The tree must declare the field, which gives its type.
    [[nodiscard]] static EventField from_json(std::string_view name, std::string_view json) noexcept {
        EventField field{name, json};
        field.is_json_ = true;
        return field;
    }

private:
    friend class detail::FieldResolver;

    std::string_view name_;
    detail::TypeId type_;
    std::string_view type_name_;
    std::string_view text_;
    detail::Scalar value_{.whole = 0};
    bool is_json_ = false;
};

/// The fields of an event, as in `{{"amount", 3}, {"from", attacker}}`. One that is left out has its type's
/// default.
class EventData {
public:
    EventData() = default;
    // NOLINTNEXTLINE(google-explicit-constructor): a list in braces must work.
    EventData(std::initializer_list<EventField> fields) noexcept
        : EventData(std::span{fields.begin(), fields.size()}) {}
    // NOLINTNEXTLINE(google-explicit-constructor)
    EventData(std::span<const EventField> fields) noexcept : fields_(fields) {}

    [[nodiscard]] std::span<const EventField> fields() const noexcept { return fields_; }

private:
    std::span<const EventField> fields_;
};

}  // namespace graft

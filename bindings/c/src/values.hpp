// Between a graft_value and the object in which Graft stores a type.
#pragma once

#include <string_view>

#include <graft/graft.h>
#include <graft/owned_value.hpp>

#include "arena.hpp"
#include "types.hpp"

namespace graft::c {

/// Whether the union of a graft_value holds that kind just as Graft stores it, so that it needs no
/// converting.
[[nodiscard]] constexpr bool is_stored_inline(graft_kind kind) {
    return kind >= GRAFT_BOOL && kind <= GRAFT_ENTITY && kind != GRAFT_STRING;
}

/// The kind is one from GRAFT_BOOL to GRAFT_ENTITY.
[[nodiscard]] constexpr std::string_view builtin_name(graft_kind kind) {
    constexpr std::array<std::string_view, 7> names{"", "bool", "int", "float", "string", "vec3", "entity"};
    return names.at(static_cast<std::size_t>(kind));
}

/// The type's name is one that Graft gave, so a NUL follows it.
[[nodiscard]] inline graft_value only_type(std::string_view type, graft_kind kind = GRAFT_NOTHING) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage)
    return {.kind = kind, .type = type.empty() ? nullptr : type.data(), .as{}};
}

/// `subject` names the key, the param or the field in a refusal. The arena gets what the results point to.
class Converter {
public:
    Converter(const Types& types, std::string_view subject) : types_(types), subject_(subject) {}

    /// The result may point into the value.
    [[nodiscard]] graft_value to_c(const DynamicValue& value, graft_kind wanted);
    /// Gives an object of that type.
    [[nodiscard]] const void* to_stored(const graft_value& value, std::string_view type);
    /// A default value that lasts as long as the arena.
    [[nodiscard]] const OwnedValue& make(std::string_view type);

    Arena arena;

private:
    [[nodiscard]] graft_value describe(std::string_view type, const void* object) const;
    [[nodiscard]] graft_value text_value(graft_kind kind, std::string_view type,
                                         const std::string& text) const;
    [[noreturn]] void refuse_type(std::string_view type) const;

    const Types& types_;
    std::string_view subject_;
};

/// The text of a GRAFT_STRING or a GRAFT_JSON.
[[nodiscard]] std::string_view text_of(const graft_value& value);

}  // namespace graft::c

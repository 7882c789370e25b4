// Values and node state to and from JSON, through their Archive functions.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "language/source/document.hpp"
#include "types/value.hpp"

namespace graft::detail {

struct ReadRules {
    /// A designer's literal may not have fields that the type lacks; a save from before a patch may.
    bool refuse_unknown_fields = true;
    /// Applied to each entity id other than none.
    const std::function<EntityId(EntityId)>* remap_entity = nullptr;
};

[[nodiscard]] ValueSketch sketch_of(const ObjectOps& ops);

[[nodiscard]] Json object_to_json(const ObjectOps& ops, const void* object);
[[nodiscard]] Json value_to_json(const ValueType& type, const void* object);

// These return what is wrong, such as `must be a number, not true`, or nothing. The object may then be
// partly written.
[[nodiscard]] std::optional<std::string> object_from_json(const ObjectOps& ops, const Json& json,
                                                          void* object, const ReadRules& rules = {});
[[nodiscard]] std::optional<std::string> value_from_json(const ValueType& type, const Json& json,
                                                         void* object, const ReadRules& rules = {});

/// A literal of that type; a null Value if it is none, which is then reported of `subject`.
[[nodiscard]] Value read_literal(JsonRef literal, const ValueType& type, const std::string& subject,
                                 Problems& problems);

/// The same from the text of a literal. `fault` gets the reason for a null Value.
[[nodiscard]] Value parse_literal(std::string_view text, const ValueType& type, const std::string& subject,
                                  std::string& fault);

/// The type of a literal that nothing else gives a type; null for an object.
[[nodiscard]] const ValueType* natural_type(JsonRef literal);

}  // namespace graft::detail

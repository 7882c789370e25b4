#pragma once

#include <string>
#include <vector>

#include <graft/event_field.hpp>
#include <graft/result.hpp>

#include "language/reader/source_tree.hpp"
#include "types/catalog.hpp"
#include "types/named_value.hpp"

namespace graft::detail {

/// Why a game's fields were refused.
struct FieldFault {
    Error error = Error::None;
    std::string reason{};
};

/// Turns the fields that a game gives into values.
class FieldResolver {
public:
    /// The declaration may be null, and then any fields fit.
    [[nodiscard]] static FieldFault check(EventData data, const EventDeclaration* declaration);

    /// The declaration, which may be null, spares looking the types up.
    [[nodiscard]] static FieldFault resolve(EventData data, const EventDeclaration* declaration,
                                            const Catalog& catalog, Vector<NamedValue>& values);

private:
    [[nodiscard]] static FieldFault add_value(const EventField& field, const ValueType& type,
                                              Vector<NamedValue>& values);
    [[nodiscard]] static bool is_of_type(const EventField& field, const ValueType& type);
};

}  // namespace graft::detail

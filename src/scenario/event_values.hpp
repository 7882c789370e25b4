#pragma once

#include <vector>

#include <graft/event_field.hpp>
#include <graft/outline.hpp>

#include "language/source/document.hpp"
#include "types/catalog.hpp"

namespace graft::scenario {

/// The `data` of an event in a step's `send`, read by the types that the tree declares.
class EventValues {
public:
    /// A field that is at fault is reported, and left out.
    EventValues(detail::JsonRef event, const Outline& tree, const detail::Catalog& catalog,
                detail::Problems& problems);

    [[nodiscard]] EventData data() const { return std::span{fields_}; }

private:
    std::vector<detail::Value> values_;
    std::vector<EventField> fields_;
};

}  // namespace graft::scenario

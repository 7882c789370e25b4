// The edits that answer warnings, as JSON Patches.
#pragma once

#include <functional>
#include <string>

#include <graft/diagnostics.hpp>

#include "language/source/document.hpp"

namespace graft::detail {

/// It is called only for a warning that is kept, since finding a value's path takes a walk through its file.
/// An empty one means that there is no clear fix.
using Repair = std::function<Fix()>;

/// `value` is JSON.
[[nodiscard]] Repair set_field(std::string title, JsonRef object, std::string field, std::string value);
[[nodiscard]] Repair remove_field(JsonRef object, std::string field);
/// Both are in one file, and `node` is above the service's own.
[[nodiscard]] Repair move_service(JsonRef service, JsonRef node);
/// Makes `parent` the child of `decorator`, which is one of its `children`.
[[nodiscard]] Repair put_around(JsonRef decorator, JsonRef parent);

}  // namespace graft::detail

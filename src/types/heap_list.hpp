#pragma once

#include <graft/object_type.hpp>

#include "types/value.hpp"

namespace graft::detail {

/// The lists of a type that was described at run time, for which there is no std::vector. The item's type
/// must outlive them.
[[nodiscard]] ListType heap_list_of(const ValueType& item);

}  // namespace graft::detail

// The numbers that behavior3js's own nodes take. Each function throws Unconvertible for one that is no
// number.
#pragma once

#include <string_view>

#include "import/properties.hpp"

namespace graft::importer::behavior3 {

/// 0 if it is not given. It also takes what other editors call that property, with a warning.
[[nodiscard]] double milliseconds_in(const Element& element, Properties& properties, std::string_view name,
                                     Report& report);

/// Its `maxLoop`, as behavior3js reads it: -1 for none or the number 0, but 0 for the text "0".
[[nodiscard]] long long turns_in(const Element& element, Properties& properties, Report& report);

}  // namespace graft::importer::behavior3

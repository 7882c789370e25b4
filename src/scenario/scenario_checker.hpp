#pragma once

#include "language/source/document.hpp"

namespace graft::scenario {

/// Reports all that is wrong with a scenario's shape.
void check_scenario(detail::JsonRef root, detail::Problems& problems);

}  // namespace graft::scenario

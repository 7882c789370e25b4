#pragma once

#include "language/source/document.hpp"

namespace graft::fuzz {

/// One change that leaves it JSON, which changes of bytes seldom do.
void mutate_json(detail::Json& root, unsigned seed);

}  // namespace graft::fuzz

#pragma once

#include <graft/archive.hpp>

namespace graft::detail {

/// The base of the library's archives. A game cannot derive its own, so Archive is free to grow.
class BasicArchive : public Archive {};

}  // namespace graft::detail

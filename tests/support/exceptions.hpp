#pragma once

#include <doctest/doctest.h>

#include "base/exceptions.hpp"

namespace graft::testing {

/// Marks a test in which the game throws, as in `TEST_CASE("..." * needs_exceptions())`.
inline doctest::skip needs_exceptions() {
    return doctest::skip{!detail::catches_exceptions()};
}

}  // namespace graft::testing

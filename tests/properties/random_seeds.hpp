#pragma once

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <string>

#include <doctest/doctest.h>

#include "support/random_trees.hpp"

namespace graft::testing {

#if defined(NDEBUG)
inline constexpr std::uint64_t default_cases = 40;
#else
inline constexpr std::uint64_t default_cases = 6;
#endif

inline std::uint64_t number_from(const char* variable, std::uint64_t otherwise) {
    const char* const text = std::getenv(variable);
    return text != nullptr ? std::stoull(text) : otherwise;
}

/// GRAFT_PROPERTY_CASES sets how many seeds it tries, and GRAFT_PROPERTY_SEED the first.
inline void for_random_seeds(const std::function<void(Dice&)>& property) {
    const std::uint64_t first = number_from("GRAFT_PROPERTY_SEED", 1);
    for (std::uint64_t seed = first; seed < first + number_from("GRAFT_PROPERTY_CASES", default_cases);
         ++seed) {
        CAPTURE(seed);
        Dice dice{seed};
        property(dice);
    }
}

}  // namespace graft::testing

#pragma once

#include <cstdint>
#include <cstdlib>
#include <functional>
#include <sstream>
#include <string>

#include <doctest/doctest.h>
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include "support/random_trees.hpp"

namespace graft::testing {

#if defined(NDEBUG)
inline constexpr int default_cases = 40;
#else
inline constexpr int default_cases = 6;
#endif

/// GRAFT_PROPERTY_CASES sets how many seeds it tries.
inline void for_random_seeds(const std::function<void(Dice&)>& property) {
    const char* const cases = std::getenv("GRAFT_PROPERTY_CASES");
    rc::detail::TestParams params;
    params.seed = 1;
    params.maxSuccess = cases != nullptr ? std::stoi(cases) : default_cases;
    params.disableShrinking = true;  // A smaller seed is no simpler a tree.
    rc::detail::TestListenerAdapter silent;
    const rc::detail::TestResult result = rc::detail::checkTestable(
        [&] {
            Dice dice{*rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>())};
            property(dice);
        },
        rc::detail::TestMetadata{}, params, silent);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    CHECK_MESSAGE(result.is<rc::detail::SuccessResult>(), message.str());
}

}  // namespace graft::testing

#pragma once

#include <graft/graft.hpp>

namespace graft::testing {

/// Registers Recharge, Allowance and Quorum, which do what Cooldown, LimitRuns and ParallelThreshold do.
void add_twins(Registry<>& registry);

}  // namespace graft::testing

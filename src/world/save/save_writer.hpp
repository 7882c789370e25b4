#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "world/agents/population.hpp"
#include "world/library/tree_library.hpp"
#include "world/save/verdict.hpp"

namespace graft::detail {

[[nodiscard]] std::vector<std::byte> write_world(const Population& population, const TreeLibrary& library,
                                                 const IdOfEntity& id_of, Verdict& verdict);
[[nodiscard]] std::vector<std::byte> write_one_agent(const Population& population, const TreeLibrary& library,
                                                     Agent agent, Verdict& verdict);

}  // namespace graft::detail

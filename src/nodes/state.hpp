#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include <graft/children.hpp>
#include <graft/context.hpp>

#include "engine/program/execution.hpp"

namespace graft::detail {

/// Ticks an `enter`, an `exit` or a `do` once. If it is then running, this logs the warning and halts it.
void tick_once(Execution& run, const Branch& branch, std::string_view warning);

/// One state of a machine. Its first tick enters it, later ones tick its child, and halting it leaves it.
struct StateNode {
    std::optional<std::size_t> enter;
    std::optional<std::size_t> child;
    std::optional<std::size_t> exit;

    Status tick(Context& context) const;
    void halt(Context& context) const;
};

}  // namespace graft::detail

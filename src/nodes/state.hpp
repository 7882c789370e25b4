#pragma once

#include <cstddef>
#include <optional>

#include <graft/children.hpp>
#include <graft/context.hpp>

namespace graft::detail {

/// One state of a machine. Its first tick enters it, later ones tick its child, and halting it leaves it.
struct StateNode {
    std::optional<std::size_t> enter;
    std::optional<std::size_t> child;
    std::optional<std::size_t> exit;

    Status tick(Context& context, Children children) const;
    void halt(Context& context, Children children) const;
};

}  // namespace graft::detail

#pragma once

#include <cstddef>

#include <graft/context.hpp>

#include "engine/program/execution.hpp"

namespace graft::detail {

/// Whether `"abort": "self"` makes a composite tick this child again after it has finished.
[[nodiscard]] inline bool is_retested(Context& context, std::size_t child) {
    const Node& composite = node_of(context);
    return composite.abort.self &&
           execution_of(context).program->nodes[composite.children[child]].is_predicate;
}

}  // namespace graft::detail

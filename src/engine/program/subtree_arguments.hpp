#pragma once

#include "engine/program/execution.hpp"

namespace graft::detail {

/// Puts a SubTree's arguments in the keys of its file. Other nodes have none.
inline void pass_arguments(Execution& run, const Node& subtree) {
    for (const auto& [key, expression] : subtree.arguments) {
        run.reads |= key->ref.input();  // The next pass would undo a write to it.
        if (expression != nullptr) {
            const Scalar value = evaluate(*expression, run.code[subtree.position], run);
            key->ref.write(run.block, object_of(value, expression->kind()));
        } else if (key->ref.is_written(run.block)) {
            key->ref.reset(run.block, key->initial.data());
        }
        if (key->ref.holds_tree()) {
            run.host->note_tree_write(run.slot());
        }
    }
}

}  // namespace graft::detail

// Node types whose hooks are a script's methods. Each agent has one object of the script for each such node
// that it reaches.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <graft/graft.h>

#include "variant.hpp"

namespace graft::godot {

struct Task {
    struct Param {
        /// The bytes of what the script's variable was last given, so that it is not given the same again.
        std::optional<std::string> given{};
        graft_kind kind = GRAFT_NOTHING;
        /// What an output held before the script ran.
        Variant before{};
    };

    Variant object;
    std::uint64_t id = 0;
    std::vector<Param> params{};
    bool is_awaiting = false;
    /// What a condition gives while it awaits.
    graft_status last_answer = GRAFT_FAILURE;
};

/// `description` is one of GraftTaskTypes' dictionaries.
void add_task_type(graft_registry* registry, const Variant& description);

}  // namespace graft::godot

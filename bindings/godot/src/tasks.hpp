// Node types whose hooks are a script's methods. Each agent has one object of the script for each such node
// that it reaches.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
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
        /// What the variable held before it was first given anything.
        Variant own_default{};
    };

    Task(Variant script_object, std::size_t param_count)
        : object(std::move(script_object)), id(object.object_id()), params(param_count) {}
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    ~Task() { cancel_await(); }

    void cancel_await() {
        if (std::exchange(is_awaiting, false)) {
            object.call(Name{"_cancel"});
        }
    }

    Variant object;
    std::uint64_t id;
    std::vector<Param> params;
    bool is_awaiting = false;
    /// What a condition gives while it awaits.
    graft_status last_answer = GRAFT_FAILURE;
};

/// `description` is one of GraftTaskTypes' dictionaries.
void add_task_type(graft_registry* registry, const Variant& description);

}  // namespace graft::godot

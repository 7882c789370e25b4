#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "tasks.hpp"
#include "values.hpp"

namespace graft::godot {

/// What the addon keeps for one GraftAgent.
struct Agent {
    graft_agent handle = 0;
    std::uint64_t node = 0;
    std::uint64_t actor = 0;
    bool is_paused = false;
    /// As `state_changed` last told them.
    std::vector<std::string> states{};
    /// By the number in each node's memory.
    std::unordered_map<std::int64_t, std::shared_ptr<Task>> tasks{};
    /// A condition has no memory, so these go by their types and nodes, and last until a reload.
    std::map<std::pair<const void*, const void*>, std::shared_ptr<Task>> conditions{};
};

/// The hook that is running.
struct Hook {
    const graft_call* call = nullptr;
    std::uint64_t task = 0;
};

/// The scripts' methods and signals that the addon calls in every tick.
struct Names {
    Name enter{"_enter"};
    Name tick{"_tick"};
    Name check{"_check"};
    Name run{"_run"};
    Name halt{"_halt"};
    Name exit{"_exit"};
    Name wait_for{"_wait_for"};
    Name take_answer{"_take_answer"};
    Name assign{"_assign"};
    Name has_connections{"has_connections"};
    Name emit_signal{"emit_signal"};
    Variant finished = Variant::name("finished");
    Variant state_changed = Variant::name("state_changed");
};

/// What stands behind one GraftNative.
class World {
public:
    World() = default;
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World() { stop(false); }

    /// `types` are what GraftTaskTypes describes.
    void start(std::uint64_t host_id, const std::vector<Variant>& types);
    /// It then emits the agents' signals.
    void tick(double seconds);
    void forget_freed_nodes();
    void log_diagnostics(const graft_report& report) const;
    /// It lets go of every task, since each of those holds the GraftNative.
    void stop(bool halts_agents);

    /// Null if it is not attached.
    [[nodiscard]] Agent* find(graft_agent agent);
    void attach(graft_agent agent, std::uint64_t node, std::uint64_t actor);

    [[nodiscard]] bool is_in_hook_of(const Variant& task) const {
        return hook.call != nullptr && hook.task == task.object_id();
    }

    /// Calls the GraftWorld, unless that is freed.
    template <class... Variants>
    Variant ask_host(std::string_view method, const Variants&... arguments) const {
        return Variant::object(host_).call(Name{method}, arguments...);
    }

    graft_world* handle = nullptr;
    Entities entities;
    Hook hook;
    const Names names;
    /// The last that the debugger has asked for.
    std::string agent_name;
    std::size_t lines_logged = 0;

private:
    void emit_signals(graft_agent handle_of_agent);

    std::uint64_t host_ = 0;
    /// By slot. A hook may spawn, so each stays where it is.
    std::vector<std::unique_ptr<Agent>> agents_;
    std::vector<std::byte> file_;
    std::string file_fault_;
};

}  // namespace graft::godot

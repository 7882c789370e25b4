#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>

#include <graft/graft.h>
#include <graft/graft.hpp>

#include "arena.hpp"
#include "types.hpp"

namespace graft::c {

/// No two trees or snapshots of any worlds get the same number.
[[nodiscard]] std::uint32_t next_number();

/// The numbers by which C knows a world's trees. The callbacks of a parallel tick use it at once.
class TreeNumbers {
public:
    [[nodiscard]] graft_tree number_of(TreeId tree);
    [[nodiscard]] TreeId tree_of(graft_tree number) const;
    void forget(graft_tree number);

private:
    mutable std::mutex mutex_;
    std::map<graft_tree, TreeId> trees_;
    std::map<TreeId, graft_tree> numbers_;
};

/// What a graft_world names.
struct HostedWorld {
    HostedWorld(Types own_types, const graft_world_options& given, graft_world* own_handle);
    HostedWorld(const HostedWorld&) = delete;
    HostedWorld& operator=(const HostedWorld&) = delete;
    ~HostedWorld();

    graft_world* handle;
    graft_world_options options;
    Types types;
    TreeNumbers trees;
    Loans loans;
    std::map<graft_snapshot, Snapshot> snapshots;
    /// A build without the debugger cannot destroy one, so its deleter comes with it.
    std::shared_ptr<debug::Debugger> debugger;
    /// It is last, since the callbacks that its end makes use the rest.
    World<> world;
};

}  // namespace graft::c

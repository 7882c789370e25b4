#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include <graft/reload_report.hpp>

#include "world/core/mounter.hpp"
#include "world/core/world_parts.hpp"

namespace graft::detail {

/// Applies the edits that the library has gathered to the live agents, and tells the game.
class Reloader {
public:
    Reloader(WorldParts& world, Mounter& mounter, std::function<void(const ReloadReport&)> on_reload)
        : world_(world), mounter_(mounter), on_reload_(std::move(on_reload)) {}

    ReloadReport apply_edits();
    /// Does the same for a reload whose report no caller receives.
    void apply_edits_and_log();

private:
    /// For each tree that changed, this says where its nodes went.
    using Pairings = std::map<TreeIndex, std::vector<NodeIndex>>;

    /// An edit need not fit together with a tree that no key holds any more.
    void drop_edited_idle_variants();
    [[nodiscard]] Pairings migrate_agents(Revision& revision, ReloadFacts& facts);
    void announce(const ReloadReport& report, const Pairings& pairings);
    void announce_outlines(const Pairings& pairings);

    WorldParts& world_;
    Mounter& mounter_;
    std::function<void(const ReloadReport&)> on_reload_;
};

}  // namespace graft::detail

#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include <graft/reload_report.hpp>

#include "world/agents/agent_migration.hpp"
#include "world/core/mounter.hpp"
#include "world/core/world_parts.hpp"
#include "world/library/recompilation.hpp"

namespace graft::detail {

/// Applies the edits that the library has gathered to the live agents, and tells the game.
class Reloader {
public:
    Reloader(WorldParts& world, Mounter& mounter, std::function<void(const ReloadReport&)> on_reload)
        : world_(world), mounter_(mounter), on_reload_(std::move(on_reload)) {}

    ReloadReport apply_edits();
    /// Does the same for a reload whose report no caller receives.
    void apply_edits_and_log();
    /// Call it before each tick. Edits that the watcher has found take as many ticks as they need to compile,
    /// and then apply together. The old programs are freed over the ticks after that.
    void apply_watched_edits();
    /// Whether that has anything to do.
    [[nodiscard]] bool has_work() const {
        return preparation_ || !leftovers_.empty() || world_.library.has_polled_changes();
    }

private:
    /// For each tree that changed, this says where its nodes went.
    using Pairings = std::map<TreeIndex, std::vector<NodeIndex>>;

    /// A reload whose trees are being compiled.
    struct Preparation {
        explicit Preparation(WorldParts& world)
            : revising(world.library), migration(std::make_unique<AgentMigration>(world.population)) {}

        Revising revising;
        std::unique_ptr<AgentMigration> migration;
    };

    void begin();
    /// Returns whether all is compiled.
    [[nodiscard]] bool prepare_some();
    [[nodiscard]] ReloadReport finish();
    void log(const ReloadReport& report);
    /// An edit need not fit together with a tree that no key holds any more.
    void drop_edited_idle_variants();
    [[nodiscard]] Pairings migrate_agents(Revision& revision, AgentMigration& migration, ReloadFacts& facts);
    void announce(const ReloadReport& report, const Pairings& pairings);
    void announce_outlines(const Pairings& pairings);

    WorldParts& world_;
    Mounter& mounter_;
    std::function<void(const ReloadReport&)> on_reload_;
    std::unique_ptr<Preparation> preparation_;
    Leftovers leftovers_;
};

}  // namespace graft::detail

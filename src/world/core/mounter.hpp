#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include "base/string.hpp"
#include "engine/migrate/migration.hpp"
#include "world/core/world_parts.hpp"

namespace graft::detail {

/// Moves each agent to the variant of its tree in which every SubTree has the tree that its key holds. That
/// is a migration, as in a reload, so ticks, watches, saves and observers need to know nothing of it.
class Mounter {
public:
    explicit Mounter(WorldParts& world) : world_(world) {}

    /// Runs before a tick.
    void mount_all();
    /// What could not be mounted is tried again, since there may be a new file.
    void forget_failures();
    /// Call it before any program is replaced or unloaded.
    void forget();

private:
    /// The way from one tree to another, which differs at one site.
    struct Switch {
        /// It is empty if the file cannot be mounted, for that reason.
        std::optional<TreeIndex> to;
        String reason;
        std::unique_ptr<Migration> migration;
    };

    void mount(Agent agent);
    void mount_at(Agent agent, std::size_t rank);
    [[nodiscard]] Switch& find_switch(TreeIndex from, const MountSite& site, const std::string& path);
    void move(Agent agent, TreeIndex to, Migration& migration);

    WorldParts& world_;
    /// What a tree that is replaced remembered goes with it, so nobody reads this.
    Losses losses_;
    /// They are filed by tree, address and path.
    Map<std::tuple<TreeIndex, String, String>, Switch> switches_;
};

}  // namespace graft::detail

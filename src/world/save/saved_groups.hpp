#pragma once

#include <map>
#include <vector>

#include "language/schema/value_json.hpp"
#include "world/agents/population.hpp"
#include "world/save/packer.hpp"
#include "world/save/saved_value.hpp"

namespace graft::detail {

// These three add fields to an open map: the first two to that of the save, and the last to an agent's.
void write_shared_keys(const Population& population, Packer& save);
void write_groups(const Population& population, Packer& save);
void write_membership(const Population& population, Agent agent, Packer& map);

/// Reads a save's groups.
class SavedGroups {
public:
    /// The arguments must outlive it.
    SavedGroups(SavedValue save, const Catalog& catalog, const ReadRules& rules);

    /// Reads the values and pauses of a group, or of an agent that is a group by itself.
    [[nodiscard]] Group read(SavedValue saved, Time now);
    /// Reads the groups that have ids, once their members are in the population.
    void read_named(Population& population);

    /// The values that have been read are of these keys.
    [[nodiscard]] SharedKeys keys(bool may_wait) const;
    /// They are about the values that could not be read.
    [[nodiscard]] std::vector<Diagnostic> warnings() const;

private:
    SavedValue save_;
    const ReadRules& rules_;
    /// A key's `initial` is null if the game no longer has its type.
    Vector<SharedKeys::Declaration> declarations_;
    /// This counts groups, by key and by reason.
    std::map<std::pair<std::size_t, std::string>, std::size_t> unreadable_;
};

/// Returns the places that an agent held, each with the counterpart of its node.
[[nodiscard]] std::vector<Claim> read_claims(SavedValue agent, std::span<const NodeIndex> counterparts);
/// Gives a loaded agent those of them whose nodes are still running.
void restore_claims(std::span<const Claim> claims, Agent agent, Population& population);

}  // namespace graft::detail

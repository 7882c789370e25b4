#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/string.hpp"
#include "language/expr/term.hpp"
#include "language/link/keys.hpp"
#include "language/link/node.hpp"
#include "language/reader/source_tree.hpp"

namespace graft::detail {

/// A tree that a key has handed to a SubTree.
struct Mount {
    /// This is what the key holds.
    String path;
    /// This is the name of that file.
    String file;

    friend bool operator==(const Mount&, const Mount&) = default;
};

/// The mounts are filed by MountSite::address.
using Mounts = Map<String, Mount>;

/// A tree with a copy of each subtree wherever it is used, and with every name resolved.
struct LinkedTree {
    /// In tree order, the root first.
    Vector<Node> nodes;
    KeyTable keys;
    TermPool terms;
    SortedSet<String> files;
    /// The events that its nodes and transitions react to, or that its files declare, by their hashes.
    Map<std::uint64_t, String> named_events;
    /// Each pair is an event's hash and a node that names it. They are sorted.
    Vector<std::pair<std::uint64_t, NodeIndex>> event_readers;

    /// These are the hashes of those that its nodes send.
    SortedSet<std::uint64_t> sent_events;
    EventDeclarations events;
    bool has_kept_events = false;
    /// Whether a node of the game's lets its agent sleep.
    bool has_quiet_game_nodes = false;
    /// Whether it has shared keys, places or pauses, so that an agent in no group needs one of its own.
    bool uses_group = false;
    /// So many of its nodes take places, and so many begin the pauses of a group.
    std::size_t place_takers = 0;
    std::size_t group_pausers = 0;
    /// These SubTrees run the trees in keys.
    Vector<NodeIndex> mount_sites;
    Mounts mounts;

    /// Returns null for an event that no file of the tree declares.
    [[nodiscard]] const EventDeclaration* declaration_of(Event event) const {
        const auto found = events.find(Access::hash(event));
        return found != events.end() ? &found->second : nullptr;
    }

    /// Whether `inner` is `outer`, or below it.
    [[nodiscard]] bool encloses(NodeIndex outer, NodeIndex inner) const {
        return outer <= inner && inner < nodes[outer].end;
    }
    [[nodiscard]] bool names(Event event) const { return named_events.contains(Access::hash(event)); }
    /// Whether that node, or one below it, names the event.
    [[nodiscard]] bool names(Event event, NodeIndex node) const {
        const auto first = std::ranges::lower_bound(event_readers, std::pair{Access::hash(event), node});
        return first != event_readers.end() && first->first == Access::hash(event) &&
               encloses(node, first->second);
    }
    /// Whether it names the event, and not only in order to send it.
    [[nodiscard]] bool listens_for(Event event) const {
        return names(event, 0) || (names(event) && !sent_events.contains(Access::hash(event)));
    }
};

}  // namespace graft::detail

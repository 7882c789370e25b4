#include "engine/migrate/key_migration.hpp"

#include <map>
#include <utility>

#include <graft/detail/name_hash.hpp>

#include "base/text.hpp"
#include "engine/pair/tree_version.hpp"

namespace graft::detail {

namespace {

struct OwnKeys {
    const KeyScope* scope = nullptr;
    std::vector<const KeySlot*> slots;
};
using KeysByScope = std::map<std::pair<NodeIndex, ScopeKind>, OwnKeys>;

/// Another tree in a SubTree's key has keys of its own, whatever their names.
bool is_scope_kept(const LinkedTree& before, const LinkedTree& after, NodePair owner, ScopeKind kind) {
    return owner.after != no_node && (kind != ScopeKind::File ||
                                      before.nodes[owner.before].mounted == after.nodes[owner.after].mounted);
}

KeysByScope keys_by_scope(const KeyTable& keys) {
    KeysByScope scopes;
    for (const KeyScope& scope : keys.scopes) {
        scopes.try_emplace({scope.owner, scope.kind}, OwnKeys{&scope, {}});
    }
    for (const KeySlot& key : keys.slots) {
        if (!key.global) {
            const KeyScope& scope = keys.scopes[key.scope];
            scopes[{scope.owner, scope.kind}].slots.push_back(&key);
        }
    }
    return scopes;
}

}  // namespace

Location location_of(const KeyScope& scope, const Vector<Node>& nodes) {
    if (scope.owner == no_node) {
        return {*nodes.front().file};
    }
    const Node& owner = nodes[scope.owner];
    return scope.kind == ScopeKind::File && !owner.children.empty()
               ? Location{*nodes[owner.children.front()].file}
               : owner.location();
}

KeyMigration::KeyMigration(const LinkedTree& before, const LinkedTree& after, const Pairing& pairing,
                           Losses& losses)
    : before_(before), losses_(losses) {
    static const KeyScope no_keys;
    KeysByScope new_scopes = keys_by_scope(after.keys);
    for (const auto& [place, old_keys] : keys_by_scope(before.keys)) {
        const auto [owner, kind] = place;
        OwnKeys new_keys;
        if (owner == no_node || is_scope_kept(before, after, {owner, pairing.counterparts[owner]}, kind)) {
            new_keys =
                std::move(new_scopes[{owner == no_node ? no_node : pairing.counterparts[owner], kind}]);
            new_keys.scope = new_keys.scope != nullptr ? new_keys.scope : &no_keys;
        }
        transfer_.add_scope(old_keys.slots, new_keys.slots);
        old_keys_.resize(transfer_.old_key_count(), {new_keys.scope});
    }
}

void KeyMigration::carry(std::byte* old_block, std::byte* new_block) {
    losses_.begin_agent();
    for (const std::size_t number : transfer_.carry(old_block, new_block)) {
        if (is_private_key(transfer_.old_key(number).name)) {
            continue;
        }
        Losses::Tally*& tally = old_keys_[number].tally;
        if (tally == nullptr) {
            const KeySlot& key = transfer_.old_key(number);
            tally = &losses_.tally_of_key(location_of(before_.keys.scopes[key.scope], before_.nodes),
                                          key.name, why_lost(number));
        }
        losses_.count(*tally);
    }
}

std::string KeyMigration::why_lost(std::size_t number) const {
    const KeySlot& key = transfer_.old_key(number);
    const KeyScope* const new_scope = old_keys_[number].new_scope;
    if (new_scope == nullptr) {
        return "its " + in_quotes(before_.nodes[before_.keys.scopes[key.scope].owner].type->name) +
               " is not kept";
    }
    if (!transfer_.is_claimed(number) && new_scope->find(name_hash(key.name)) != nullptr) {
        return "that name now stands for a key of the caller's";
    }
    return transfer_.why_lost(number);
}

}  // namespace graft::detail

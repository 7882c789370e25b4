#include "world/save/saved_groups.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "engine/program/block.hpp"
#include "world/save/outline.hpp"

namespace graft::detail {

namespace {

template <class... Numbers>
void write_row(Packer& list, Numbers... numbers) {
    list.open_list();
    (list.add(numbers), ...);
    list.close();
}

void write_group_state(const Population& population, const Group& group, Packer& map) {
    const std::span<const SharedKeys::Declaration> declarations = population.shared_keys.declarations();
    map.open_list("values");
    for (std::size_t number = 0; number < declarations.size(); ++number) {
        if (const NamedValue* value = find_named(group.values, declarations[number].key.ref.shared_name)) {
            map.open_list();
            map.add(number);
            map.add(value->type(), value->data());
            map.close();
        }
    }
    map.close();
    map.open_list("pauses");
    for (const GroupPause& pause : group.pauses) {
        // Its age holds in a world with another clock too.
        write_row(map, pause.name, std::min(population.now - pause.began, longest_time - Time{1}).count(),
                  std::min(pause.length, longest_time - Time{1}).count());
    }
    map.close();
}

}  // namespace

void write_shared_keys(const Population& population, Packer& save) {
    if (population.shared_keys.declarations().empty()) {
        return;
    }
    save.open_list("shared_keys");
    for (const auto& [key, is_waiting] : population.shared_keys.declarations()) {
        save.open_map();
        write_declaration(key, save);
        save.field("file", key.declared_at.file);
        save.field("is_waiting", is_waiting);
        save.close();
    }
    save.close();
}

void write_groups(const Population& population, Packer& save) {
    save.open_list("groups");
    population.groups.for_each_named([&](const Group& group) {
        if (!group.has_state()) {
            return;
        }
        save.open_map();
        save.field("id", static_cast<std::uint64_t>(group.id));
        write_group_state(population, group, save);
        save.open_list("queue");
        for (const Waiter& waiter : group.queue) {
            write_row(save, waiter.slot, waiter.place, waiter.is_throttled);
        }
        save.close();
        save.close();
    });
    save.close();
}

void write_membership(const Population& population, Agent agent, Packer& map) {
    const Group* const group = population.groups.of(agent.index);
    if (group == nullptr) {
        return;
    }
    if (group->id != GroupId::None) {
        map.field("group", static_cast<std::uint64_t>(group->id));
    } else if (group->has_state()) {
        write_group_state(population, *group, map);
    }
    if (!population.groups.claims(agent.index).empty()) {
        map.open_list("places");
        for (const Claim& claim : population.groups.claims(agent.index)) {
            write_row(map, claim.node, claim.place);
        }
        map.close();
    }
}

SavedGroups::SavedGroups(SavedValue save, const Catalog& catalog, const ReadRules& rules)
    : save_(save), rules_(rules) {
    std::set<std::string> names;
    for (const SavedValue saved : save.find("shared_keys").items()) {
        KeySlot key = read_declaration(saved, catalog);
        save.verdict().require(names.emplace(key.name).second, "a shared key");
        key.declared_at = Location{saved.at("file").text()};
        if (key.initial) {
            give_global_storage(key);
            key.ref.shared_name = name_hash(key.name);
        }
        declarations_.push_back({std::move(key), saved.at("is_waiting").flag()});
    }
}

Group SavedGroups::read(SavedValue saved, Time now) {
    Group group;
    for (const SavedValue entry : saved.find("values").items()) {
        const std::optional<std::uint32_t> number =
            entry.item(0).index_below(declarations_.size(), "a shared key");
        if (!number) {
            break;
        }
        const KeySlot& key = declarations_[*number].key;
        if (!key.initial) {
            ++unreadable_[{*number, "the game no longer has its type"}];
            continue;
        }
        saved.verdict().require(find_named(group.values, key.ref.shared_name) == nullptr, "a shared key");
        NamedValue value{key.ref.shared_name, *key.ref.type, nullptr};
        if (const auto fault = value_from_json(value.type(), entry.item(1).json(), value.data(), rules_)) {
            ++unreadable_[{*number, "the saved value " + *fault}];
        } else {
            group.values.push_back(std::move(value));
        }
    }
    for (const SavedValue pause : saved.find("pauses").items()) {
        group.pauses.push_back({pause.item(0).number(), now - pause.item(1).clock(), pause.item(2).clock()});
    }
    return group;
}

void SavedGroups::read_named(Population& population) {
    Verdict& verdict = save_.verdict();
    for (const SavedValue saved : save_.find("groups").items()) {
        const GroupId id{saved.at("id").number()};
        if (!verdict.require(id != GroupId::None, "a group")) {
            return;
        }
        population.groups.obtain(id).take_state_of(read(saved, population.now));
        std::set<std::pair<SlotIndex, std::uint64_t>> queued;
        for (const SavedValue row : saved.find("queue").items()) {
            const Waiter waiter{
                row.item(0).index_below(population.agents.slot_count(), "a queue").value_or(0),
                row.item(1).number(), row.item(2).flag()};
            if (!verdict.require(population.groups.id_of(waiter.slot) == id &&
                                     queued.emplace(waiter.slot, waiter.place).second,
                                 "a queue")) {
                return;
            }
            if (const Agent agent = population.agents.at(waiter.slot);
                population.program_of(agent).uses_group && !agent.is_paused()) {
                population.groups.enqueue(waiter);
            }
        }
    }
}

SharedKeys SavedGroups::keys(bool may_wait) const {
    Vector<SharedKeys::Declaration> readable;
    for (const auto& [key, is_waiting] : declarations_) {
        if (key.initial) {
            readable.push_back({key, is_waiting && may_wait});
        }
    }
    return SharedKeys{std::move(readable)};
}

std::vector<Diagnostic> SavedGroups::warnings() const {
    std::vector<Diagnostic> warnings;
    warnings.reserve(unreadable_.size());
    for (const auto& [loss, groups] : unreadable_) {
        warnings.push_back(warning_of_lost_shared_key(declarations_[loss.first].key, groups, loss.second));
    }
    return warnings;
}

std::vector<Claim> read_claims(SavedValue agent, std::span<const NodeIndex> counterparts) {
    std::vector<Claim> claims;
    for (const SavedValue claim : agent.find("places").items()) {
        if (const auto node = claim.item(0).index_below(counterparts.size(), "a place")) {
            claims.push_back({counterparts[*node], claim.item(1).number(), true});
        }
    }
    return claims;
}

void restore_claims(std::span<const Claim> claims, Agent agent, Population& population) {
    if (claims.empty()) {
        return;
    }
    const Program& program = population.program_of(agent);
    std::set<NodeIndex> takers;
    for_each_running(program, agent.block(), [&](NodeIndex node) {
        if (!program.nodes[node].type->traits.takes_place.empty()) {
            takers.insert(node);
        }
    });
    for (const Claim& claim : claims) {
        if (takers.erase(claim.node) > 0) {
            population.groups.add_claim(agent.index, claim, population);
        }
    }
}

}  // namespace graft::detail

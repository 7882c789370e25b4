#include "world/agents/dead_entities.hpp"

#include <algorithm>
#include <utility>

#include "engine/program/execution.hpp"
#include "types/basic_archive.hpp"

namespace graft::detail {

namespace {

bool may_hold_entity(const ValueType& type) {
    const ValueType& item = type.item_type != nullptr ? *type.item_type : type;
    return item.id.kind == ValueKind::Entity || item.is_games();
}

/// Sets the dead entities that `serialize` functions show it to none, and leaves all else as it is.
class EntityEraser final : public BasicArchive {
public:
    explicit EntityEraser(std::vector<EntityId> dead) : dead_(std::move(dead)) { std::ranges::sort(dead_); }

    /// Returns whether the value changed.
    bool erase_in(const ValueType& type, void* object) {
        has_erased_ = false;
        if (may_hold_entity(type)) {
            type.ops->serialize(*this, object);
        }
        return has_erased_;
    }

private:
    void transfer(EntityId& entity) override {
        if (entity != EntityId::None && std::ranges::binary_search(dead_, entity)) {
            entity = EntityId::None;
            has_erased_ = true;
        }
    }

    bool enter_field(std::string_view /*name*/) override { return true; }
    bool is_present(bool current) override { return current; }
    std::size_t list_size(std::size_t current, bool /*is_fixed*/) override { return current; }
    void enter_item(std::size_t /*index*/) override {}
    void leave() override {}
    void transfer(bool& /*flag*/) override {}
    void transfer(double& /*number*/) override {}
    void transfer(std::string& /*text*/) override {}
    void transfer(Vec3& /*vector*/) override {}
    void transfer_signed(std::int64_t& /*number*/, std::int64_t /*min*/, std::int64_t /*max*/) override {}
    void transfer_unsigned(std::uint64_t& /*number*/, std::uint64_t /*max*/) override {}
    void transfer_choice(std::size_t& /*index*/, std::span<const std::string_view> /*names*/) override {}

    std::vector<EntityId> dead_;
    bool has_erased_ = false;
};

void erase_in_agents(EntityEraser& eraser, const Population& population) {
    std::vector<std::vector<const KeyRef*>> keys_by_tree;
    for (const TreePool& tree_pool : population.tree_pools) {
        std::vector<const KeyRef*>& keys = keys_by_tree.emplace_back();
        for (const KeySlot& key : tree_pool.program->keys.slots) {
            if (!key.global && !key.is_for_comparing && may_hold_entity(*key.ref.type)) {
                keys.push_back(&key.ref);
            }
        }
    }
    population.agents.for_each([&](Agent agent) {
        for (const KeyRef* key : keys_by_tree[agent.slot().tree]) {
            if (eraser.erase_in(*key->type, key->address(agent.block()))) {
                key->mark_written(agent.block());
                agent.wake();
            }
        }
        if (const Mailbox* mail = agent.mail()) {
            for (const NamedValue& field : mail->fields()) {
                eraser.erase_in(field.type(), field.data());
            }
        }
    });
}

void erase_in_groups(EntityEraser& eraser, Population& population) {
    const std::span<const SharedKeys::Declaration> declarations = population.shared_keys.declarations();
    for (const auto& [key, is_waiting] : declarations) {
        for (Group& group : may_hold_entity(*key.ref.type) ? population.groups.all() : std::span<Group>{}) {
            // The copy may be of the default, which all groups have in common.
            const NamedValue copy{0, *key.ref.type, value_of_key(key.ref, nullptr, &group)};
            if (!group.is_vacant() && eraser.erase_in(copy.type(), copy.data())) {
                population.groups.write(group, key.ref, copy.data(), declarations.size(), population);
            }
        }
    }
}

}  // namespace

void forget_dead_entities(std::vector<EntityId> entities, Population& population,
                          const GlobalTable& globals) {
    EntityEraser eraser{std::move(entities)};
    erase_in_agents(eraser, population);
    erase_in_groups(eraser, population);
    for (const KeySlot* global : globals.with_waiting()) {
        if (eraser.erase_in(*global->ref.type, global->ref.global)) {
            global->ref.mark_written(nullptr);
            population.note_global_change(global->ref);
        }
    }
}

}  // namespace graft::detail

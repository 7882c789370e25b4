#include "world/save/block_reader.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/migrate/key_migration.hpp"
#include "engine/program/block.hpp"
#include "world/save/envelope.hpp"
#include "world/save/saved_sleep.hpp"
#include "world/save/saved_value.hpp"

namespace graft::detail {

SavedBlock::SavedBlock(const Skeleton& skeleton)
    : skeleton_(skeleton), program_(skeleton.program()), storage_(units_for(program_.layout.size)) {
    ::new (data()) BlockHeader{};
    construct_lasting(program_, data());
}

SavedBlock::~SavedBlock() {
    if (owns_contents_) {
        destroy_block(program_, data());
    }
}

std::byte* SavedBlock::hand_over() {
    owns_contents_ = false;
    return data();
}

const Node& SavedBlock::node_at(const Json& index) const {
    return program_.nodes[index_below(index, program_.nodes.size(), "a node's number")];
}

void SavedBlock::read(const Json& agent, const ReadRules& rules, Losses& losses) {
    losses.begin_agent();
    read_keys(agent, rules, losses);
    read_lasting(agent, rules, losses);
    for (const Json& entry : list_in(agent, "nodes")) {
        read_node(entry, rules);
    }
}

void SavedBlock::read_keys(const Json& agent, const ReadRules& rules, Losses& losses) {
    const Json& values = list_in(agent, "keys");
    const Json& marks = list_in(agent, "written");
    require_sound(values.size() == skeleton_.keys().size(), "an agent's list of keys");
    for (std::size_t index = 0; index < values.size(); ++index) {
        const auto [key, declaration, scope] = skeleton_.keys()[index];
        const SavedValue saved{*declaration, values[index], marks.is_null() ? marks : marks.at(index)};
        const auto& name = declaration->at("name").get_ref<const std::string&>();
        if (const auto why = saved.restore(key, data(), rules); why && !is_private_key(name)) {
            losses.count(
                losses.tally_of_key(location_of(program_.keys.scopes[scope], program_.nodes), name, *why));
        }
    }
}

void SavedBlock::read_memory(const Json& entry, const ReadRules& rules, Losses& losses) {
    const Node& node = node_at(entry.at(0));
    const auto count_loss = [&](std::string why) {
        losses.count(
            losses.tally_of(node.location(), "the memory of " + in_quotes(node.type->name), std::move(why)));
    };
    const ObjectOps* ops = node.type->memory.ops;
    if (ops == nullptr || !ops->has_serialize()) {
        if (!entry.at(1).empty()) {
            count_loss("the game no longer has that type with a Memory that it saves");
        }
        return;
    }
    std::byte* const place = data() + node.layout.memory;
    if (const auto fault = object_from_json(*ops, entry.at(1), place, rules)) {
        ops->destroy(place);
        ops->construct(place);
        count_loss("the saved Memory " + *fault);
    }
}

void SavedBlock::read_lasting(const Json& agent, const ReadRules& rules, Losses& losses) {
    for (const Json& entry : list_in(agent, "memories")) {
        read_memory(entry, rules, losses);
    }
    for (const Json& entry : list_in(agent, "timers")) {
        const Node& node = node_at(entry.at(0));
        require_sound(node.type->kind == NodeKind::Service &&
                          !object_from_json(state_ops<ServiceTimer>, entry.at(1),
                                            data() + node.layout.service_timer, rules),
                      "a service's timer");
    }
    for (const Json& index : list_in(agent, "guards")) {
        const Node& node = node_at(index);
        require_sound(node.guard_length > 0, "a guard");
        data()[node.layout.guards_begin] = std::byte{1};
    }
}

void SavedBlock::read_node(const Json& entry, const ReadRules& rules) {
    const NodeIndex index = index_below(entry.at("node"), program_.nodes.size(), "a node's number");
    const Node& node = program_.nodes[index];
    const auto& how = entry.at("is").get_ref<const std::string&>();
    const bool was_running = how == "running";
    require_sound(node.type->kind != NodeKind::Service && !(was_running && node.is_flow()) &&
                      (running_.empty() || running_.back() < index),
                  "a running node");
    NodeIndex root = index;
    while (!program_.begins_strand(root)) {
        root = program_.nodes[root].parent;
    }
    if (const NodeIndex parent = program_.nodes[root].parent;
        parent != no_node && !std::ranges::binary_search(running_, parent)) {
        // Its parent starts again, and so must it.
        if (was_running) {
            restarted_.push_back(index);
        }
        return;
    }
    Cursor& cursor = cursor_at(data(), node.layout.cursor);
    require_sound(cursor == Cursor::Fresh, "a node's status");
    if (how == "success" || how == "failure") {
        cursor = how == "success" ? Cursor::Succeeded : Cursor::Failed;
        return;
    }
    check_may_be_active(program_.nodes[root], was_running);
    if (was_running && start(node, entry, rules)) {
        running_.push_back(index);
        cursor = running_at(index);
        return;
    }
    if (was_running) {
        restarted_.push_back(index);
    }
    cursor = waiting_at(index);
}

/// Children that share room in the block must never be active together.
void SavedBlock::check_may_be_active(const Node& strand_root, bool is_running) {
    if (strand_root.parent == no_node) {
        return;
    }
    const Node& parent = program_.nodes[strand_root.parent];
    const bool is_alone =
        !parent.runs_one_child() || std::ranges::none_of(child_cursors(data(), parent), is_active);
    const bool suits_machine = !parent.is_machine() || (strand_root.is_state() && is_running);
    const bool suits_state = !parent.is_state() || strand_root.identity.label == "child";
    require_sound(is_alone && suits_machine && suits_state, "a running node");
}

bool SavedBlock::start(const Node& node, const Json& entry, const ReadRules& rules) {
    if (node.type->can_sleep) {
        ::new (data() + node.layout.state - sizeof(Sleep)) Sleep{read_sleep(entry)};
    }
    std::ranges::uninitialized_fill(child_cursors(data(), node), Cursor::Fresh);
    const ObjectOps* ops = node.type->state.ops;
    if (ops == nullptr) {
        return true;
    }
    std::byte* const place = data() + node.layout.state;
    ops->construct(place);
    const auto state = entry.find("state");
    const bool is_read = ops->is_empty || (ops->has_serialize() && state != entry.end() &&
                                           !object_from_json(*ops, *state, place, rules));
    if (!is_read) {
        ops->destroy(place);
    }
    return is_read;
}

}  // namespace graft::detail

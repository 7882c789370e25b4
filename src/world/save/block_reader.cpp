#include "world/save/block_reader.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "engine/migrate/key_migration.hpp"
#include "engine/program/block.hpp"
#include "world/save/saved_sleep.hpp"

namespace graft::detail {

SavedBlock::SavedBlock(const Skeleton& skeleton, const FieldNames* names, const ReadRules& rules,
                       Losses& losses)
    : skeleton_(skeleton),
      program_(skeleton.program()),
      objects_(names, rules),
      losses_(losses),
      storage_(units_for(program_.layout.size)) {
    for (const SavedKey& key : skeleton.keys()) {
        if (key.slot != nullptr && rules.remap_entity != nullptr) {
            Value remapped{*key.slot->ref.type};
            if (!value_from_json(remapped.type(), key.declaration.at("default").json(), remapped.data(),
                                 rules) &&
                !remapped.equals(key.slot->initial)) {
                remapped_defaults_.emplace_back(key.slot, std::move(remapped));
            }
        }
    }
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

void SavedBlock::read(Unpacker& entries, std::uint64_t count) {
    ::new (data()) BlockHeader{};
    construct_lasting(program_, data());
    owns_contents_ = true;
    running_.clear();
    restarted_.clear();
    losses_.begin_agent();
    for (const auto& [key, value] : remapped_defaults_) {
        key->ref.write(data(), value.data());
    }
    for (; count > 0 && !entries.verdict().is_refused(); --count) {
        const std::uint64_t label = entries.next(Unpacker::Kind::Natural);
        read_entry(static_cast<Entry>(label % entry_kinds), label / entry_kinds, entries.take());
    }
}

void SavedBlock::read_entry(Entry entry, std::uint64_t index, Unpacker value) {
    Verdict& verdict = value.verdict();
    if (entry == Entry::Key) {
        if (verdict.require(index < skeleton_.keys().size(), "a key's number")) {
            read_key(skeleton_.keys()[static_cast<std::size_t>(index)], value);
        }
        return;
    }
    if (!verdict.require(entry <= Entry::Failed && index < program_.nodes.size(), "a node's number")) {
        return;
    }
    const Node& node = program_.nodes[static_cast<std::size_t>(index)];
    if (entry == Entry::Memory) {
        read_memory(node, value);
    } else if (entry == Entry::Timer) {
        verdict.require(
            node.type->kind == NodeKind::Service &&
                !objects_.read(value, state_ops<ServiceTimer>, data() + node.layout.service_timer),
            "a service's timer");
    } else if (entry == Entry::PassedGuard) {
        if (verdict.require(node.guard_length > 0, "a guard")) {
            data()[node.layout.guards_begin] = std::byte{1};
        }
    } else if (entry == Entry::Sleep) {
        sleep_ = read_sleep({UnpackedJson{value}.json, verdict});
    } else {
        read_node(entry, static_cast<NodeIndex>(index), value);
        sleep_ = {};
    }
}

void SavedBlock::read_key(const SavedKey& key, Unpacker value) {
    std::optional<std::string> why;
    if (key.slot == nullptr) {
        why = "the game no longer has the type " + in_quotes(key.declaration.at("type").text());
    } else if (const NamedValue read{0, *key.slot->ref.type, nullptr};
               const auto fault = objects_.read(value, read.type(), read.data())) {
        why = "the saved value " + *fault;
    } else {
        key.slot->ref.write(data(), read.data());
        return;
    }
    if (const auto& name = key.declaration.at("name").text(); !is_private_key(name)) {
        losses_.count(
            losses_.tally_of_key(location_of(program_.keys.scopes[key.scope], program_.nodes), name, *why));
    }
}

void SavedBlock::read_memory(const Node& node, Unpacker value) {
    const auto count_loss = [&](std::string why) {
        losses_.count(
            losses_.tally_of(node.location(), "the memory of " + in_quotes(node.type->name), std::move(why)));
    };
    const ObjectOps* ops = node.type->memory.ops;
    if (ops == nullptr || !ops->has_serialize()) {
        const Unpacker::Item head = value.peek();
        if (const bool is_empty =
                head.kind >= Unpacker::Kind::List ? head.bits == 0 : head.kind == Unpacker::Kind::Null;
            !is_empty) {
            count_loss("the game no longer has that type with a Memory that it saves");
        }
        return;
    }
    std::byte* const place = data() + node.layout.memory;
    if (const auto fault = objects_.read(value, *ops, place)) {
        ops->destroy(place);
        ops->construct(place);
        count_loss("the saved Memory " + *fault);
    }
}

void SavedBlock::read_node(Entry entry, NodeIndex index, Unpacker state) {
    const Node& node = program_.nodes[index];
    const bool was_running = entry == Entry::Running || entry == Entry::RunningWithState;
    Verdict& verdict = state.verdict();
    if (!verdict.require(node.type->kind != NodeKind::Service && !(was_running && node.is_flow()) &&
                             (running_.empty() || running_.back() < index),
                         "a running node")) {
        return;
    }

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
    if (!verdict.require(cursor == Cursor::Fresh, "a node's status")) {
        return;
    }
    if (entry == Entry::Succeeded || entry == Entry::Failed) {
        cursor = entry == Entry::Succeeded ? Cursor::Succeeded : Cursor::Failed;
        return;
    }
    if (!verdict.require(may_be_active(program_.nodes[root], was_running), "a running node")) {
        return;
    }
    if (was_running && start(node, entry == Entry::RunningWithState ? &state : nullptr)) {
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
bool SavedBlock::may_be_active(const Node& strand_root, bool is_running) {
    if (strand_root.parent == no_node) {
        return true;
    }
    const Node& parent = program_.nodes[strand_root.parent];
    const bool is_alone =
        !parent.runs_one_child() || std::ranges::none_of(child_cursors(data(), parent), is_active);
    const bool suits_machine = !parent.is_machine() || (strand_root.is_state() && is_running);
    const bool suits_state = !parent.is_state() || strand_root.identity.label == "child";
    return is_alone && suits_machine && suits_state;
}

bool SavedBlock::start(const Node& node, const Unpacker* state) {
    if (node.type->can_sleep) {
        ::new (data() + node.layout.state - sizeof(Sleep)) Sleep{sleep_};
    }
    std::ranges::uninitialized_fill(child_cursors(data(), node), Cursor::Fresh);
    const ObjectOps* ops = node.type->state.ops;
    if (ops == nullptr) {
        return true;
    }
    std::byte* const place = data() + node.layout.state;
    ops->construct(place);

    const bool is_read =
        ops->is_empty || (ops->has_serialize() && state != nullptr && !objects_.read(*state, *ops, place));
    if (!is_read) {
        ops->destroy(place);
    }
    return is_read;
}

}  // namespace graft::detail

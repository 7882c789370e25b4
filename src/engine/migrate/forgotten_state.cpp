#include "engine/migrate/forgotten_state.hpp"

#include <cstring>
#include <set>
#include <string>

#include "base/exceptions.hpp"
#include "base/text.hpp"
#include "engine/program/block.hpp"
#include "types/hashing_archive.hpp"

namespace graft::detail {

namespace {

std::uint64_t hash_of_object(const ObjectOps& ops, void* object) {
    HashingArchive archive;
    ops.serialize(archive, object);
    return archive.hash();
}

bool serializes_as_new(const ObjectOps& ops, void* object) {
    GRAFT_TRY {
        return ops.has_serialize() &&
               hash_of_object(ops, object) == hash_of_object(ops, make_object(ops).get());
    }
    GRAFT_CATCH(...) {
        return false;  // The game's code threw, so the object may hold anything.
    }
}

std::set<const NodeType*> types_of_new_nodes(const Program& after, const Pairing& pairing) {
    std::vector<bool> is_paired(after.nodes.size());
    for (const NodeIndex counterpart : pairing.counterparts) {
        if (counterpart != no_node) {
            is_paired[counterpart] = true;
        }
    }
    std::set<const NodeType*> types;
    for (const NodeIndex index : after.nodes_that_remember) {
        if (!is_paired[index]) {
            types.insert(after.nodes[index].type);
        }
    }
    return types;
}

}  // namespace

ForgottenState::ForgottenState(const Program& before, const Program& after, const Pairing& pairing,
                               Losses& losses)
    : before_(before), losses_(losses) {
    const std::set<const NodeType*> new_types = types_of_new_nodes(after, pairing);
    for (const NodeIndex index : before.nodes_that_remember) {
        if (pairing.counterparts[index] != no_node) {
            continue;
        }
        const Node& node = before.nodes[index];
        if (const ObjectOps* ops = node.type->memory.ops; ops != nullptr && !ops->is_empty) {
            items_.push_back({&node, Kind::Memory});
        }
        // These two only say when their node next acts, so nothing is lost unless it may live on elsewhere.
        if (new_types.contains(node.type) && node.type->kind == NodeKind::Service) {
            items_.push_back({&node, Kind::Timer});
        }
        if (new_types.contains(node.type) && node.guard_length > 0) {
            items_.push_back({&node, Kind::Guard});
        }
    }
}

void ForgottenState::count(std::byte* old_block) {
    losses_.begin_agent();
    for (Item& item : items_) {
        if (!is_fresh(item, old_block)) {
            item.tally = item.tally != nullptr ? item.tally : &tally_of(item);
            losses_.count(*item.tally);
        }
    }
}

bool ForgottenState::is_fresh(const Item& item, std::byte* block) const {
    const NodeLayout& layout = item.node->layout;
    if (item.kind == Kind::Timer) {
        return object_at<ServiceTimer>(block, layout.service_timer).last_run == ServiceTimer::not_yet;
    }
    if (item.kind == Kind::Guard) {
        return block[layout.guards_begin] == std::byte{0};
    }
    const ObjectOps& ops = *item.node->type->memory.ops;
    return (ops.trivial &&
            std::memcmp(block + layout.memory, &before_.layout.image[layout.memory], ops.size) == 0) ||
           serializes_as_new(ops, block + layout.memory);
}

Losses::Tally& ForgottenState::tally_of(const Item& item) const {
    std::string what = "the memory of ";
    if (item.kind != Kind::Memory) {
        what = item.kind == Kind::Timer ? "the timer of " : "the guard result of ";
    }
    return losses_.tally_of(
        item.node->location(), what + in_quotes(item.node->type->name),
        R"(the node is not kept; to move a node or rename a subtree's file, first give it an "id")");
}

}  // namespace graft::detail

#include "language/link/globals.hpp"

#include <graft/detail/name_hash.hpp>

#include "base/text.hpp"

namespace graft::detail {

namespace {

void give_storage(KeySlot& global) {
    global.global = Value{global.initial.type(), global.initial.data()};
    global.global_mark = std::make_shared<std::byte>();
    global.ref = {&global.initial.type(), global.global.data(), global.global_mark.get()};
}

void share_storage(KeySlot& global, const KeySlot& owner) {
    global.global = owner.global;
    global.global_mark = owner.global_mark;
    global.ref = owner.ref;
}

}  // namespace

void GlobalLinker::keep(const LinkedTree& program) {
    for (const KeySlot& slot : program.keys.slots) {
        if (slot.global) {
            next_.try_emplace(name_hash(slot.name), slot);
        }
    }
}

KeySlot GlobalLinker::declare(const KeyDeclaration& declaration) {
    KeySlot slot;
    slot.name = declaration.field.name();
    slot.initial = declaration.initial;
    slot.declared_at = declaration.field.name_location();
    if (!slot.initial) {
        return slot;
    }
    const ValueType& type = slot.initial.type();
    const std::uint64_t hash = name_hash(slot.name);
    const auto agreed = next_.find(hash);
    const auto current = current_.find(hash);
    if (agreed != next_.end() && agreed->second.initial.equals(slot.initial)) {
        share_storage(slot, agreed->second);
    } else if (current != current_.end() && current->second.ref.type == &type) {
        share_storage(slot, current->second);
    } else {
        give_storage(slot);
    }

    if (agreed == next_.end()) {
        next_.emplace(hash, slot);
    } else if (!agreed->second.initial.equals(slot.initial)) {
        problems_.error(slot.declared_at, "the global " + in_quotes(slot.name) + " has another " +
                                              (agreed->second.ref.type == &type ? "default" : "type") +
                                              " at " + to_string(agreed->second.declared_at) +
                                              "; all files must agree");
    }
    return slot;
}

void install_globals(GlobalTable& current, GlobalTable next) {
    for (const auto& [hash, slot] : next) {
        if (!slot.ref.is_written(nullptr)) {
            slot.ref.reset(nullptr, slot.initial.data());
        }
    }
    current = std::move(next);
}

void reset_globals(const GlobalTable& globals) {
    for (const auto& [hash, global] : globals) {
        global.ref.reset(nullptr, global.initial.data());
    }
}

}  // namespace graft::detail

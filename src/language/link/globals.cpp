#include "language/link/globals.hpp"

#include <graft/detail/name_hash.hpp>

#include "base/text.hpp"

namespace graft::detail {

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
        slot.global = agreed->second.global;
    } else if (current != current_.end() && current->second.ref.type == &type) {
        slot.global = current->second.global;
    } else {
        slot.global = Value{type, slot.initial.data()};
    }
    slot.ref = {.type = &type, .global = slot.global.data()};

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
        const auto before = current.find(hash);
        if (before != current.end() && before->second.ref.global == slot.ref.global &&
            before->second.initial.equals(slot.ref.global)) {
            slot.ref.type->ops->assign(slot.ref.global, slot.initial.data());
        }
    }
    current = std::move(next);
}

void reset_globals(const GlobalTable& globals) {
    for (const auto& [hash, global] : globals) {
        global.ref.type->ops->assign(global.ref.global, global.initial.data());
    }
}

}  // namespace graft::detail

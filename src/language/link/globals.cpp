#include "language/link/globals.hpp"

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>

#include <graft/detail/access.hpp>
#include <graft/detail/name_hash.hpp>

#include "base/text.hpp"
#include "language/link/key_transfer.hpp"
#include "language/reader/key_reader.hpp"

namespace graft::detail {

namespace {

void share_storage(KeySlot& global, const KeySlot& owner) {
    global.global = owner.global;
    global.global_mark = owner.global_mark;
    global.ref = owner.ref;
}

std::vector<const KeySlot*> addresses_of(const GlobalTable& globals) {
    std::vector<const KeySlot*> slots;
    for (const auto& [hash, global] : globals) {
        if (!global.is_shared()) {
            slots.push_back(&global);
        }
    }
    return slots;
}

std::vector<const KeySlot*> addresses_of(std::span<const KeySlot> globals) {
    std::vector<const KeySlot*> slots;
    slots.reserve(globals.size());
    for (const KeySlot& global : globals) {
        slots.push_back(&global);
    }
    return slots;
}

template <class Globals>
KeyTransfer transfer_between(const Globals& before, const GlobalTable& after) {
    KeyTransfer transfer;
    transfer.add_scope(addresses_of(before), addresses_of(after));
    return transfer;
}

Diagnostic warning_about(const KeySlot& global, const std::string& news) {
    return Access::make<Diagnostic>(Severity::Warning, global.declared_at,
                                    "the written value of the global " + in_quotes(global.name) + ' ' + news);
}

Diagnostic warning_of_loss(const KeyTransfer& transfer, std::size_t number) {
    return warning_of_lost_global(transfer.old_key(number), transfer.why_lost(number));
}

}  // namespace

std::uint64_t entry_of(const KeySlot& global) {
    return global.is_shared() ? shared_entry(global.ref.shared_name) : name_hash(global.name);
}

std::vector<KeySlot> GlobalTable::shared_keys() const {
    std::vector<KeySlot> keys;
    for (const auto& [entry, key] : *this) {
        if (key.is_shared()) {
            keys.push_back(key);
        }
    }
    return keys;
}

Diagnostic warning_of_lost_global(const KeySlot& global, const std::string& why) {
    return warning_about(global, "is lost, because " + why);
}

void give_global_storage(KeySlot& global) {
    global.global = Value{global.initial.type(), global.initial.data()};
    global.global_mark = make_accounted<std::byte>();
    global.ref = {&global.initial.type(), global.global.data(), global.global_mark.get()};
}

std::vector<Diagnostic> GlobalTable::merge(GlobalTable more) {
    std::vector<Diagnostic> warnings;
    KeyTransfer transfer;
    std::vector<const KeySlot*> takers = addresses_of(more);
    std::erase_if(takers, [](const KeySlot* global) { return global->ref.is_written(nullptr); });
    transfer.add_scope(waiting(), takers);
    for (const std::size_t number : transfer.carry_globals()) {
        if (transfer.is_claimed(number)) {
            warnings.push_back(warning_of_loss(transfer, number));
        }
    }
    for (auto& [hash, global] : more) {
        insert_or_assign(hash, std::move(global));
    }
    return warnings;
}

std::vector<Diagnostic> GlobalTable::load(const std::vector<KeySlot>& saved, bool keeps_unclaimed) {
    left_over_.clear();
    rewind();
    std::vector<Diagnostic> warnings;
    KeyTransfer transfer = transfer_between(saved, *this);
    for (const std::size_t number : transfer.carry_globals()) {
        if (keeps_unclaimed && !transfer.is_claimed(number)) {
            left_over_.push_back(saved[number]);
            warnings.push_back(
                warning_about(saved[number], "is kept until a tree that declares it is loaded"));
        } else {
            warnings.push_back(warning_of_loss(transfer, number));
        }
    }
    return warnings;
}

void GlobalTable::narrow_to(GlobalTable still_declared) {
    for (const KeySlot* global : with_waiting()) {
        if (!still_declared.contains(name_hash(global->name)) && global->ref.is_written(nullptr)) {
            still_declared.left_over_.push_back(*global);
        }
    }
    *this = std::move(still_declared);
}

void GlobalTable::rewind() const {
    for (const auto& [hash, global] : *this) {
        global.ref.reset(nullptr, global.initial.data());
    }
    if (!left_over_.empty()) {
        transfer_between(left_over_, *this).carry_globals();
    }
}

std::vector<const KeySlot*> GlobalTable::with_waiting() const {
    std::vector<const KeySlot*> all = addresses_of(*this);
    const std::vector<const KeySlot*> unclaimed = waiting();
    all.insert(all.end(), unclaimed.begin(), unclaimed.end());
    return all;
}

std::vector<const KeySlot*> GlobalTable::waiting() const {
    std::vector<const KeySlot*> unclaimed;
    if (!left_over_.empty()) {
        const KeyTransfer transfer = transfer_between(left_over_, *this);
        for (std::size_t number = 0; number < left_over_.size(); ++number) {
            if (!transfer.is_claimed(number)) {
                unclaimed.push_back(&left_over_[number]);
            }
        }
    }
    return unclaimed;
}

void GlobalLinker::keep(const LinkedTree& program) {
    for (const KeySlot& slot : program.keys.slots) {
        if (slot.global) {
            agree_on(slot);
        }
    }
}

/// A former name counts if any file lists it.
void GlobalLinker::agree_on(const KeySlot& global) {
    const auto agreed = next_.try_emplace(entry_of(global), global).first;
    Vector<String>& names = agreed->second.former_names;
    for (const String& name : global.former_names) {
        if (std::ranges::count(names, name) == 0) {
            names.push_back(name);
        }
    }
}

KeySlot GlobalLinker::declare(const KeyDeclaration& declaration, bool is_shared) {
    KeySlot slot;
    slot.name = declaration.field.name();
    slot.former_names = read_former_names(declaration.field.find("was"));
    slot.initial = declaration.initial;
    slot.declared_at = declaration.field.name_location();
    if (!slot.initial) {
        return slot;
    }
    const ValueType& type = slot.initial.type();
    const std::uint64_t hash = is_shared ? shared_entry(name_hash(slot.name)) : name_hash(slot.name);
    const auto current = current_.find(hash);
    if (keeps_all_ && current != current_.end()) {
        next_.insert(*current);
    }
    const auto agreed = next_.find(hash);
    if (agreed != next_.end() && agreed->second.initial.equals(slot.initial)) {
        share_storage(slot, agreed->second);
    } else if (current != current_.end() && current->second.ref.type == &type) {
        share_storage(slot, current->second);
    } else {
        give_global_storage(slot);
        slot.ref.input_bit = is_shared ? group_bit : global_bit(current_.size() + new_globals_++);
    }
    slot.ref.shared_name = is_shared ? name_hash(slot.name) : 0;

    if (agreed != next_.end() && !agreed->second.initial.equals(slot.initial)) {
        problems_.error(slot.declared_at,
                        (is_shared ? "the shared key " : "the global ") + in_quotes(slot.name) +
                            " has another " + (agreed->second.ref.type == &type ? "default" : "type") +
                            " at " + to_string(agreed->second.declared_at) + "; all files must agree");
    }
    agree_on(slot);
    return slot;
}

std::vector<Diagnostic> install_globals(GlobalTable& current, GlobalTable next) {
    for (const auto& [hash, slot] : next) {
        if (!slot.ref.is_written(nullptr)) {
            slot.ref.reset(nullptr, slot.initial.data());
        }
    }
    std::vector<Diagnostic> warnings;
    KeyTransfer transfer = transfer_between(current, next);
    for (const std::size_t number : transfer.carry_globals()) {
        warnings.push_back(warning_of_loss(transfer, number));
    }
    GlobalTable installed;
    for (const KeySlot* value : current.waiting()) {
        installed.left_over_.push_back(*value);
    }
    const std::vector<Diagnostic> misfits = installed.merge(std::move(next));
    warnings.insert(warnings.end(), misfits.begin(), misfits.end());
    current = std::move(installed);
    return warnings;
}

}  // namespace graft::detail

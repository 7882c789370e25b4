#include "world/save/saved_globals.hpp"

#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include <graft/detail/name_hash.hpp>

#include "base/text.hpp"
#include "world/save/outline.hpp"

namespace graft::detail {

namespace {

/// If a written value cannot be read, it returns why.
std::optional<std::string> restore_value(const Json& saved, const KeySlot& global, const ReadRules& rules) {
    // Format 1 does not say, and there any value but the default was written.
    const bool is_written = saved.value("written", saved.at("value") != saved.at("default"));
    if (!global.initial) {
        return is_written ? std::optional{"the game no longer has the type " +
                                          in_quotes(saved.at("type").get<std::string>())}
                          : std::nullopt;
    }
    const Value read{*global.ref.type};
    if (const auto fault = value_from_json(read.type(), saved["value"], read.data(), rules)) {
        return is_written ? std::optional{"the saved value " + *fault} : std::nullopt;
    }
    // Remapping an entity in a default is a write.
    if (is_written || (rules.remap_entity != nullptr && !global.initial.equals(read))) {
        global.ref.write(nullptr, read.data());
    }
    return std::nullopt;
}

}  // namespace

void write_globals(const GlobalTable& globals, Packer& list) {
    for (const KeySlot* global : globals.with_waiting()) {
        list.open_map();
        write_declaration(*global, list);
        list.field("value", *global->ref.type, global->ref.global);
        list.field("written", global->ref.is_written(nullptr));
        list.field("file", global->declared_at.file);
        if (!globals.contains(name_hash(global->name))) {
            list.field("is_waiting", true);
        }
        list.close();
    }
}

SavedGlobals::SavedGlobals(const Json& saved, const Catalog& catalog, const ReadRules& rules) {
    for (const Json& entry : saved) {
        KeySlot global = read_declaration(entry, catalog);
        global.declared_at = {entry.value("file", "save")};
        were_any_waiting_ = were_any_waiting_ || entry.value("is_waiting", false);
        if (global.initial) {
            give_global_storage(global);
        }
        if (const auto why = restore_value(entry, global, rules)) {
            unreadable_.push_back(warning_of_lost_global(global, *why));
        }
        if (global.initial) {
            values_.push_back(std::move(global));
        }
    }
}

std::vector<Diagnostic> SavedGlobals::install(GlobalTable& globals, bool lacks_trees) const {
    std::vector<Diagnostic> warnings = globals.load(values_, lacks_trees || were_any_waiting_);
    warnings.insert(warnings.end(), unreadable_.begin(), unreadable_.end());
    return warnings;
}

}  // namespace graft::detail

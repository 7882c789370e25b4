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
std::optional<std::string> restore_value(SavedValue saved, const KeySlot& global, const ReadRules& rules) {
    // Format 1 does not say, and there any value but the default was written.
    const Json& value = saved.at("value").json();
    const SavedValue written = saved.find("written");
    const bool is_written = written ? written.flag() : value != saved.at("default").json();
    if (!global.initial) {
        return is_written
                   ? std::optional{"the game no longer has the type " + in_quotes(saved.at("type").text())}
                   : std::nullopt;
    }
    const Value read{*global.ref.type};
    if (const auto fault = value_from_json(read.type(), value, read.data(), rules)) {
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

SavedGlobals::SavedGlobals(SavedValue saved, const Catalog& catalog, const ReadRules& rules) {
    for (const SavedValue entry : saved.items()) {
        KeySlot global = read_declaration(entry, catalog);
        global.declared_at = Location{entry.find("file") ? entry.find("file").text() : "save"};
        were_any_waiting_ = were_any_waiting_ || entry.find("is_waiting").flag();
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

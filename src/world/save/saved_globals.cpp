#include "world/save/saved_globals.hpp"

#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include <graft/detail/name_hash.hpp>

#include "world/save/outline.hpp"
#include "world/save/saved_value.hpp"

namespace graft::detail {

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
        const Json mark = entry.value("written", Json{});
        const SavedValue value{entry, entry.at("value"), mark};
        if (const auto why = value.restore(global.initial ? &global : nullptr, nullptr, rules)) {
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

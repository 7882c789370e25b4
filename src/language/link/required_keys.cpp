#include "language/link/required_keys.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <graft/detail/name_hash.hpp>

#include "base/suggestion.hpp"
#include "base/text.hpp"

namespace graft::detail {
namespace {

/// Looks where World::blackboard() does: in the top file, and then among the globals of any file.
const KeySlot* find_required(const LinkedTree& tree, const std::string& name) {
    if (const KeySlot* slot = tree.keys.find(tree.keys.top, name_hash(name))) {
        return slot;
    }
    const auto global = std::ranges::find_if(
        tree.keys.slots, [&](const KeySlot& slot) { return slot.global && slot.name == name; });
    return global != tree.keys.slots.end() ? &*global : nullptr;
}

Location declaration_of(const KeySlot& key, const SourceTree& top) {
    return key.global ? static_cast<Location>(key.declared_at)
                      : top.document->root().find("blackboard").find(key.name).name_location();
}

void report_missing(const LinkedTree& tree, const SourceTree& top, const std::string& name,
                    const std::string& use, Problems& problems) {
    const std::vector<std::string_view> visible = tree.keys.names_visible_from(tree.keys.top);
    const auto key_named = [&](std::string_view each) {
        return tree.keys.find(tree.keys.top, name_hash(each));
    };
    const auto renamed = std::ranges::find_if(visible, [&](std::string_view each) {
        return std::ranges::count(key_named(each)->former_names, name, &String::view) > 0;
    });
    if (const auto heir = renamed != visible.end() ? *renamed : nearest_name(name, visible)) {
        problems.error(declaration_of(*key_named(*heir), top),
                       use + ", so it cannot be renamed to " + in_quotes(*heir));
        return;
    }
    const JsonRef file = top.document->root();
    problems.error(file.find("blackboard") ? file.find("blackboard").name_location() : file.location(),
                   use + R"(; declare it in the file's "blackboard")");
}

}  // namespace

bool declares(const LinkedTree& tree, const RequiredKey& key, const Catalog& catalog) {
    const KeySlot* slot = find_required(tree, key.name());
    return slot != nullptr && slot->ref.type == catalog.find_value_type(key.type());
}

void check_required_keys(const LinkedTree& tree, const SourceTree& top, std::span<const RequiredKey> keys,
                         const Catalog& catalog, Problems& problems) {
    for (const RequiredKey& key : keys) {
        const ValueType* type = catalog.find_value_type(key.type());
        const KeySlot* slot = find_required(tree, key.name());
        const std::string use =
            "the game uses the key " + in_quotes(key.name()) + " as " +
            (type != nullptr ? with_article(type->name) : "a type that it has not registered");
        if (type == nullptr) {
            problems.error({top.document->path()}, use);
        } else if (slot == nullptr && !top.has_lost_keys) {
            report_missing(tree, top, key.name(), use, problems);
        } else if (slot != nullptr && slot->ref.type != nullptr && slot->ref.type != type) {
            problems.error(declaration_of(*slot, top),
                           use + ", so it cannot be " + with_article(slot->ref.type->name));
        }
    }
}

}  // namespace graft::detail

#include "world/library/edit_triage.hpp"

#include <algorithm>
#include <map>
#include <string_view>

#include "language/link/globals.hpp"

namespace graft::detail {

namespace {

/// The defaults that some trees give their globals.
class GlobalDefaults {
public:
    void add(std::span<const KeySlot> globals) {
        for (const KeySlot& global : globals) {
            if (!defaults_.try_emplace(entry_of(global), &global.initial)
                     .first->second->equals(global.initial)) {
                disputed_.insert(entry_of(global));
            }
        }
    }

    [[nodiscard]] bool has(const KeySlot& global) const {
        const auto found = defaults_.find(entry_of(global));
        return found != defaults_.end() && found->second->equals(global.initial);
    }
    [[nodiscard]] bool is_disputed(const KeySlot& global) const {
        return disputed_.contains(entry_of(global));
    }

private:
    std::map<std::uint64_t, const Value*> defaults_;
    std::set<std::uint64_t> disputed_;
};

/// Each of these two returns whether it refused another tree.
bool refuse_for_shared_files(std::span<EditedTree> trees) {
    std::set<std::string_view> refused_files;
    for (const EditedTree& tree : trees) {
        if (tree.is_refused) {
            refused_files.insert(tree.changed_files.begin(), tree.changed_files.end());
        }
    }
    bool has_refused = false;
    for (EditedTree& tree : trees) {
        if (!tree.is_refused && std::ranges::any_of(tree.changed_files, [&](const std::string& file) {
                return refused_files.contains(file);
            })) {
            tree.is_refused = has_refused = true;
        }
    }
    return has_refused;
}

/// In a dispute, a tree that keeps the global as it was is not at fault.
bool refuse_for_globals(std::span<EditedTree> trees, std::span<const KeySlot> other_globals) {
    GlobalDefaults before;
    GlobalDefaults after;
    before.add(other_globals);
    after.add(other_globals);
    for (const EditedTree& tree : trees) {
        before.add(tree.old_globals);
        after.add(tree.is_refused ? tree.old_globals : tree.new_globals);
    }
    bool has_refused = false;
    for (EditedTree& tree : trees) {
        if (!tree.is_refused && std::ranges::any_of(tree.new_globals, [&](const KeySlot& global) {
                return after.is_disputed(global) && !before.has(global);
            })) {
            tree.is_refused = has_refused = true;
        }
    }
    return has_refused;
}

}  // namespace

void spread_refusals(std::span<EditedTree> trees, std::span<const KeySlot> other_globals) {
    for (bool has_spread = true; has_spread;) {
        has_spread = refuse_for_shared_files(trees) || refuse_for_globals(trees, other_globals);
    }
}

}  // namespace graft::detail

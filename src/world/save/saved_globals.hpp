#pragma once

#include <vector>

#include "language/link/globals.hpp"
#include "language/schema/value_json.hpp"
#include "types/catalog.hpp"
#include "world/save/packer.hpp"
#include "world/save/saved_value.hpp"

namespace graft::detail {

void write_globals(const GlobalTable& globals, Packer& list);

/// A save's globals, read but not yet given to a world.
class SavedGlobals {
public:
    SavedGlobals(SavedValue saved, const Catalog& catalog, const ReadRules& rules);

    /// Returns the warnings. With `lacks_trees`, a value that no global claims waits for its tree.
    [[nodiscard]] std::vector<Diagnostic> install(GlobalTable& globals, bool lacks_trees) const;

private:
    std::vector<KeySlot> values_;
    std::vector<Diagnostic> unreadable_;
    bool were_any_waiting_ = false;
};

}  // namespace graft::detail

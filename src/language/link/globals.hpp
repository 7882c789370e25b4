#pragma once

#include <cstdint>
#include <map>

#include "language/link/linked_tree.hpp"
#include "language/reader/source_tree.hpp"

namespace graft::detail {

/// A world's globals, by the hash of their names.
using GlobalTable = std::map<std::uint64_t, KeySlot>;

/// Works out the globals that a world will have once some programs are compiled, without touching those
/// it has now.
class GlobalLinker {
public:
    GlobalLinker(const GlobalTable& current, Problems& problems) : current_(current), problems_(problems) {}

    /// For a program that stays as it is.
    void keep(const LinkedTree& program);
    /// One of the same name and type as a current global shares its value.
    [[nodiscard]] KeySlot declare(const KeyDeclaration& declaration);

    [[nodiscard]] GlobalTable take() { return std::move(next_); }

private:
    const GlobalTable& current_;
    Problems& problems_;
    GlobalTable next_;
};

/// Replaces `current`. A global that is not written takes its new default.
void install_globals(GlobalTable& current, GlobalTable next);

/// Gives each global its default.
void reset_globals(const GlobalTable& globals);

}  // namespace graft::detail

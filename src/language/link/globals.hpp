#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include <graft/diagnostics.hpp>

#include "base/containers.hpp"
#include "language/link/linked_tree.hpp"
#include "language/reader/source_tree.hpp"

namespace graft::detail {

/// Where a GlobalTable files the declaration of a shared key, apart from any global of that name.
[[nodiscard]] constexpr std::uint64_t shared_entry(std::uint64_t name) {
    return ~name;
}

[[nodiscard]] std::uint64_t entry_of(const KeySlot& global);

/// A world's globals, by the hash of their names, and the declarations of its shared keys. The calls that
/// change it return warnings about the written values that they drop.
class GlobalTable : public Map<std::uint64_t, KeySlot> {
public:
    /// Adds the globals of a tree that has just been loaded. Saved values that were waiting go to them.
    std::vector<Diagnostic> merge(GlobalTable more);

    /// Replaces every value by those of a save. With `keeps_unclaimed`, one that no global claims waits for
    /// a tree that is loaded later.
    [[nodiscard]] std::vector<Diagnostic> load(const std::vector<KeySlot>& saved, bool keeps_unclaimed);

    /// Keeps only the globals that are `still_declared`. The written values of the others wait for a tree.
    void narrow_to(GlobalTable still_declared);

    /// Gives each global what it had when its tree was loaded: its default, or a value that was waiting.
    void rewind() const;

    [[nodiscard]] std::vector<KeySlot> shared_keys() const;

    /// The globals, and then the values that none of them claims yet.
    [[nodiscard]] std::vector<const KeySlot*> with_waiting() const;

private:
    friend std::vector<Diagnostic> install_globals(GlobalTable& current, GlobalTable next);
    [[nodiscard]] std::vector<const KeySlot*> waiting() const;

    /// A save or an unloaded tree has left these values. It keeps those that have since been claimed, so that
    /// a rewind loses nothing.
    Vector<KeySlot> left_over_;
};

[[nodiscard]] Diagnostic warning_of_lost_global(const KeySlot& global, const std::string& why);

/// Gives the key the storage of a global, which holds its default.
void give_global_storage(KeySlot& global);

/// Works out the globals that a world will have once some programs are compiled, without touching those
/// it has now.
class GlobalLinker {
public:
    GlobalLinker(const GlobalTable& current, Problems& problems) : current_(current), problems_(problems) {}

    /// For a program that stays as it is.
    void keep(const LinkedTree& program);
    /// The same for all that declared the current globals. Then take() gives only those that are declared
    /// anew.
    void keep_all() { keeps_all_ = true; }
    /// One of the same name and type as a current global shares its value.
    [[nodiscard]] KeySlot declare(const KeyDeclaration& declaration, bool is_shared);

    [[nodiscard]] GlobalTable take() { return std::move(next_); }

private:
    void agree_on(const KeySlot& global);

    const GlobalTable& current_;
    Problems& problems_;
    GlobalTable next_;
    std::size_t new_globals_ = 0;
    bool keeps_all_ = false;
};

/// Replaces `current` after a reload, by the rules for keys.
std::vector<Diagnostic> install_globals(GlobalTable& current, GlobalTable next);

}  // namespace graft::detail

#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <graft/load_options.hpp>
#include <graft/outline.hpp>
#include <graft/reload_report.hpp>
#include <graft/world_options.hpp>

#include "base/inlining.hpp"
#include "base/string.hpp"
#include "engine/compile/compilation.hpp"
#include "world/library/tree_files.hpp"

namespace graft::detail {

using TreeIndex = std::uint32_t;

struct Revising;

/// New programs for the trees that some edits touch, ready to replace the old ones.
struct Revision {
    /// Refused if any edit was, even when `programs` has others to apply.
    ReloadOutcome outcome = ReloadOutcome::Unchanged;
    Diagnostics diagnostics;
    std::vector<std::string> changed_files;
    std::vector<std::string> applied_files;
    std::vector<std::string> refused_files;
    std::map<TreeIndex, std::shared_ptr<const Program>> programs;

    // The rest is for TreeLibrary::commit().
    Map<TreeIndex, Vector<std::uint32_t>> places;
    GlobalTable globals;
    FileMap files;
    DocumentMap documents;
    /// The files of the trees that were refused.
    FileMap waiting;
    Leftovers leftovers;
};

/// A world's trees, the files that they were compiled from, and their globals. It knows nothing of agents.
///
/// A tree that the game has loaded is a *base*. A *variant* of it has trees from keys mounted at some of its
/// SubTrees. It is a program like any other, but the game sees only the base's handle.
class TreeLibrary {
public:
    struct Loaded {
        std::optional<TreeIndex> tree;
        Diagnostics diagnostics;
    };

    /// Unloads the trees that are loaded while it lives, unless it is committed.
    class Transaction {
    public:
        explicit Transaction(TreeLibrary& library)
            : library_(&library), globals_(library.globals_), last_serial_(library.last_serial_) {}
        Transaction(const Transaction&) = delete;
        Transaction& operator=(const Transaction&) = delete;
        ~Transaction();

        void commit() { library_ = nullptr; }

    private:
        TreeLibrary* library_;
        GlobalTable globals_;
        std::uint32_t last_serial_;
    };

    TreeLibrary(Catalog catalog, std::size_t entity_size, const WorldOptions& options);

    /// A file that other trees already use is taken as they have it, so that all agree. Any path to a loaded
    /// file gives its tree.
    [[nodiscard]] Loaded load(std::string_view path, std::span<const RequiredKey> required_keys = {});
    /// Leaves an empty program at each index, until another tree takes it.
    void unload(std::span<const TreeIndex> trees);

    // tree_variants.cpp
    /// Returns the tree that is like `tree`, but has the file `path` at that site, or nothing if that is
    /// empty. Its diagnostics are only those that are news.
    [[nodiscard]] Loaded with_mount(TreeIndex tree, const std::string& address, const std::string& path);
    /// Returns the variant that has, as far as they load, the mounts of an earlier version of it.
    [[nodiscard]] TreeIndex with_mounts_of(TreeIndex base, const Vector<Node>& earlier_nodes);
    [[nodiscard]] TreeIndex base_of(TreeIndex tree) const { return trees_[tree].base.value_or(tree); }
    /// Returns the base, and its variants.
    [[nodiscard]] std::vector<TreeIndex> family_of(TreeIndex base) const;
    /// Returns the variants that the edits gathered so far touch.
    [[nodiscard]] std::vector<TreeIndex> edited_variants() const;

    /// Puts text in place of a file. Returns whether that is an edit: of a file in use, or of one that
    /// refused edits need.
    bool provide(std::string_view path, std::string text) {
        return files_.provide(files_.name(path), std::move(text));
    }
    [[nodiscard]] bool is_edit(std::string_view path, std::string_view text) {
        return files_.is_edit(files_.name(path), text);
    }
    /// Whether a tree whose edit was refused has this file.
    [[nodiscard]] bool is_refused(std::string_view path) { return files_.is_waiting(files_.name(path)); }

    // These two gather edits for revise().
    void read_all_again() { files_.read_all_again(); }
    [[nodiscard]] bool has_polled_changes() const { return files_.has_polled_changes(); }
    /// False if the poller has nothing.
    bool take_polled_changes() { return files_.take_polled_changes(); }

    /// Compiles every tree that the edits touch, as far as `begun` has not. Edits that are refused stay for
    /// the next attempt.
    [[nodiscard]] Revision revise(Revising& begun);
    /// Makes a revision current. One that has programs must be committed. Returns warnings about the globals
    /// that lose their values. What it replaces goes to `leftovers`.
    std::vector<Diagnostic> commit(Revision revision, Leftovers& leftovers);
    [[nodiscard]] bool has_refused_edits() const { return has_refused_edits_; }

    [[nodiscard]] std::size_t size() const { return trees_.size(); }
    /// They are in the order in which they were loaded.
    [[nodiscard]] std::vector<TreeIndex> loaded_trees() const;
    /// The handle is null for a tree that was unloaded.
    [[nodiscard]] GRAFT_ALWAYS_INLINE TreeId id(TreeIndex tree) const {
        const TreeIndex base = base_of(tree);
        return trees_[base].serial != 0 ? Access::make<TreeId>(base + 1, trees_[base].serial) : TreeId{};
    }
    [[nodiscard]] const String& path(TreeIndex tree) const { return trees_[tree].path; }
    [[nodiscard]] const std::shared_ptr<const Program>& program(TreeIndex tree) const {
        return trees_[tree].program;
    }
    [[nodiscard]] const GlobalTable& globals() const { return globals_; }
    [[nodiscard]] GlobalTable& globals() { return globals_; }
    [[nodiscard]] const Catalog& catalog() const { return *catalog_; }
    [[nodiscard]] const std::shared_ptr<const Catalog>& shared_catalog() const { return catalog_; }
    [[nodiscard]] Outline outline(TreeIndex tree);

private:
    friend class Recompilation;
    friend struct Revising;

    struct Tree {
        String path{};
        std::shared_ptr<const Program> program;
        /// As in CompiledTree.
        Vector<std::uint32_t> places{};
        KeptDiagnostics warnings{};
        /// These are the names of the keys that the game requires, with their types.
        Map<String, const ValueType*> required_keys{};
        /// No other load, in any world, has this number. It is 0 once the tree is unloaded.
        std::uint32_t serial = 0;
        /// Only a variant has one.
        std::optional<TreeIndex> base{};
    };
    using TreeSet = std::set<TreeIndex>;

    [[nodiscard]] std::optional<TreeIndex> find(const std::string& name);

    /// Takes the trees that must be refused out of `edited`, and returns their files.
    [[nodiscard]] FileMap set_aside_refused(TreeSet& edited, const std::set<std::string>& changed,
                                            FileMap& read);
    void vacate(TreeIndex tree);
    [[nodiscard]] Compilation begin_compilation();
    /// Compiles a tree that is new, from what `tree` says of it.
    [[nodiscard]] Loaded add(Tree tree, std::span<const RequiredKey> required_keys, const Mounts& mounts);
    [[nodiscard]] static std::vector<RequiredKey> required_keys_of(const Tree& tree);
    void keep_requirements(Tree& tree, std::span<const RequiredKey> keys);
    [[nodiscard]] TreeSet trees_using(const std::set<std::string>& files) const;
    /// Returns where a variant's mounts are in the newest files.
    [[nodiscard]] Mounts mounts_after_edit(TreeIndex tree, FileMap& read);
    [[nodiscard]] Loaded require_keys(TreeIndex index, std::span<const RequiredKey> keys);
    [[nodiscard]] std::set<std::string> files_in_use() const;
    [[nodiscard]] FileSet::Reader newest_reader(FileMap& read);
    void list_changes(const std::set<std::string>& changed, Revision& revision);

    std::shared_ptr<const Catalog> catalog_;
    TreeSchema schema_;
    CompileTarget target_;
    Vector<Tree> trees_;
    Map<String, TreeIndex> bases_by_path_;
    /// No tree before this one is unloaded.
    TreeIndex first_vacant_ = 0;
    /// It counts the loads and unloads, which a Recompilation cannot follow.
    std::uint64_t version_ = 0;
    std::shared_ptr<const Program> no_program_ = make_accounted<const Program>();
    std::uint32_t last_serial_ = 0;
    GlobalTable globals_;
    bool has_refused_edits_ = false;
    TreeFiles files_;
};

}  // namespace graft::detail

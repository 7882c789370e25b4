#include "world/library/tree_library.hpp"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <tuple>
#include <utility>

#include "base/exceptions.hpp"
#include "engine/migrate/losses.hpp"
#include "language/link/outline_builder.hpp"
#include "language/link/required_keys.hpp"
#include "world/library/edit_triage.hpp"
#include "world/library/recompilation.hpp"

namespace graft::detail {

namespace {

std::uint32_t next_serial() {
    static std::atomic<std::uint32_t> trees_loaded{0};
    return ++trees_loaded;
}

Diagnostics warnings_about(const Program& program, const Diagnostics& all) {
    std::vector<Diagnostic> own;
    std::ranges::copy_if(all, std::back_inserter(own), [&](const Diagnostic& diagnostic) {
        return diagnostic.severity() == Severity::Warning &&
               program.files.contains(diagnostic.location().file);
    });
    return Access::make<Diagnostics>(std::move(own));
}

/// The errors of a refused attempt, among the warnings of the one that followed it.
Diagnostics errors_and_warnings(const Diagnostics& refused, const Diagnostics& applied) {
    std::vector<Diagnostic> all;
    std::ranges::copy_if(refused, std::back_inserter(all),
                         [](const Diagnostic& each) { return each.severity() == Severity::Error; });
    all.insert(all.end(), applied.begin(), applied.end());
    std::ranges::sort(all, {}, [](const Diagnostic& each) {
        return std::tie(each.location().file, each.location().line, each.location().column, each.message());
    });
    return Access::make<Diagnostics>(std::move(all));
}

void append_globals(const Program& program, std::vector<KeySlot>& globals) {
    std::ranges::copy_if(program.keys.slots, std::back_inserter(globals),
                         [](const KeySlot& slot) { return static_cast<bool>(slot.global); });
}

}  // namespace

TreeLibrary::TreeLibrary(Catalog catalog, std::size_t entity_size, const WorldOptions& options)
    : catalog_(make_accounted<const Catalog>(std::move(catalog))),
      schema_(*catalog_),
      target_{entity_size, options.profiler != nullptr},
      files_(options) {}

std::optional<TreeIndex> TreeLibrary::find(const std::string& name) {
    FileNames& names = files_.names();
    for (const std::string& other : files_.names_in_use(name)) {
        const auto tree = bases_by_path_.find(other);
        // Through a link in another folder, the same text has other subtrees beside it.
        if (tree != bases_by_path_.end() &&
            (other == name || trees_[tree->second].program->files.size() == 1 ||
             names.identity_of_folder(other) == names.identity_of_folder(name))) {
            files_.remember_name(name);
            return tree->second;
        }
    }
    return std::nullopt;
}

Compilation TreeLibrary::begin_compilation() {
    return {schema_, target_, [this](const std::string& file) { return files_.accepted_or_read(file); },
            files_.names(), globals_};
}

TreeLibrary::Loaded TreeLibrary::load(std::string_view path, std::span<const RequiredKey> required_keys) {
    const std::string name = files_.name(path);
    if (const std::optional<TreeIndex> known = find(name)) {
        return require_keys(*known, required_keys);
    }
    return add({.path = name, .program = nullptr}, required_keys, {});
}

std::vector<RequiredKey> TreeLibrary::required_keys_of(const Tree& tree) {
    std::vector<RequiredKey> keys;
    keys.reserve(tree.required_keys.size());
    for (const auto& [name, type] : tree.required_keys) {
        keys.emplace_back(name, type->name);
    }
    return keys;
}

void TreeLibrary::keep_requirements(Tree& tree, std::span<const RequiredKey> keys) {
    for (const RequiredKey& key : keys) {
        if (tree.required_keys.emplace(key.name(), catalog_->find_value_type(key.type())).second) {
            ++version_;
        }
    }
}

TreeLibrary::Loaded TreeLibrary::add(Tree tree, std::span<const RequiredKey> required_keys,
                                     const Mounts& mounts) {
    Compilation compilation = begin_compilation();
    compilation.keep_all();
    ++version_;
    CompiledTree compiled = compilation.compile(tree.path, required_keys, mounts);
    const Diagnostics diagnostics = compilation.problems().diagnostics();
    if (!compiled.can_run) {
        if (tree.base) {
            files_.await_repair(compilation.files());
        }
        files_.forget_unused_names();
        return {std::nullopt, diagnostics};
    }
    tree.program = std::move(compiled.program);
    tree.places = std::move(compiled.places);
    tree.warnings = KeptDiagnostics{diagnostics};
    keep_requirements(tree, required_keys);
    tree.serial = last_serial_ = next_serial();
    while (first_vacant_ < trees_.size() && trees_[first_vacant_].serial != 0) {
        ++first_vacant_;
    }
    const TreeIndex index = first_vacant_;
    if (!tree.base) {
        bases_by_path_[tree.path] = index;
    }
    (index < trees_.size() ? trees_[index] : trees_.emplace_back()) = std::move(tree);
    std::vector<Diagnostic> losses = globals_.merge(compilation.take_globals());
    files_.add(compilation.files(), compilation.take_documents());
    return {index, with_losses(std::move(losses), diagnostics)};
}

TreeLibrary::Loaded TreeLibrary::require_keys(TreeIndex index, std::span<const RequiredKey> keys) {
    Tree& tree = trees_[index];
    if (!std::ranges::all_of(
            keys, [&](const RequiredKey& key) { return declares(*tree.program, key, *catalog_); })) {
        Compilation for_its_errors = begin_compilation();
        std::ignore = for_its_errors.compile(tree.path, keys);
        return {std::nullopt, for_its_errors.problems().diagnostics()};
    }
    keep_requirements(tree, keys);
    return {index, tree.warnings.copy()};
}

void TreeLibrary::vacate(TreeIndex tree) {
    if (!trees_[tree].base) {
        bases_by_path_.erase(trees_[tree].path);
    }
    trees_[tree] = {.program = no_program_};
    first_vacant_ = std::min(first_vacant_, tree);
    ++version_;
}

void TreeLibrary::unload(std::span<const TreeIndex> trees) {
    std::set<std::string> paths;
    for (const TreeIndex tree : trees) {
        paths.insert(trees_[tree].path);
        vacate(tree);
    }
    Problems none;
    GlobalLinker remaining{globals_, none};
    for (const Tree& other : trees_) {
        remaining.keep(*other.program);
    }
    globals_.narrow_to(remaining.take());
    files_.replace({}, {}, files_in_use());
    for (const std::string& path : paths) {
        files_.forget_text(path);
    }
}

TreeLibrary::Transaction::~Transaction() {
    if (library_ == nullptr || library_->last_serial_ == last_serial_) {
        return;
    }
    for (TreeIndex tree = 0; tree < library_->size(); ++tree) {
        if (library_->trees_[tree].serial > last_serial_) {
            library_->vacate(tree);
        }
    }
    library_->globals_ = std::move(globals_);
    GRAFT_TRY {
        library_->files_.replace({}, {}, library_->files_in_use());
        library_->files_.update_polling();
    }
    GRAFT_CATCH(const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the next reload drops those files.
    }
}

std::set<std::string> TreeLibrary::files_in_use() const {
    std::set<std::string> files;
    for (const Tree& tree : trees_) {
        files.insert(tree.program->files.begin(), tree.program->files.end());
    }
    return files;
}

std::vector<TreeIndex> TreeLibrary::loaded_trees() const {
    std::vector<TreeIndex> loaded;
    for (TreeIndex tree = 0; tree < trees_.size(); ++tree) {
        if (trees_[tree].serial != 0 && !trees_[tree].base) {
            loaded.push_back(tree);
        }
    }
    std::ranges::sort(loaded, {}, [this](TreeIndex tree) { return trees_[tree].serial; });
    return loaded;
}

Outline TreeLibrary::outline(TreeIndex tree) {
    const Tree& loaded = trees_[tree];
    return build_outline({loaded.path, loaded.program.get(), loaded.places, files_.documents(), false},
                         schema_);
}

FileSet::Reader TreeLibrary::newest_reader(FileMap& read) {
    return [this, &read](const std::string& name) {
        const auto known = read.find(name);
        return known != read.end() ? known->second : read.emplace(name, files_.newest(name)).first->second;
    };
}

FileMap TreeLibrary::set_aside_refused(TreeSet& edited, const std::set<std::string>& changed, FileMap& read) {
    FileNames& names = files_.names();
    std::set<std::string> changed_identities;
    for (const std::string& name : changed) {
        changed_identities.insert(names.identity(name));
    }
    const FileSet::Reader newest = newest_reader(read);
    std::vector<EditedTree> trees;
    std::vector<FileMap> files_of_trees;
    std::vector<KeySlot> other_globals;
    for (TreeIndex index = 0; index < trees_.size(); ++index) {
        const Program& running = *trees_[index].program;
        if (!edited.contains(index)) {
            append_globals(running, other_globals);
            continue;
        }
        Compilation alone{schema_, target_, newest, names, globals_};
        const CompiledTree compiled = alone.compile(trees_[index].path, required_keys_of(trees_[index]),
                                                    mounts_after_edit(index, read));
        EditedTree& tree = trees.emplace_back();
        tree.is_refused = !compiled.can_run;
        append_globals(running, tree.old_globals);
        append_globals(compiled.can_run ? *compiled.program : running, tree.new_globals);
        FileMap& files = files_of_trees.emplace_back(alone.files());
        for (const String& name : running.files) {
            files.emplace(name, newest(name));
        }
        for (const auto& [name, contents] : files) {
            if (changed_identities.contains(names.identity(name))) {
                tree.changed_files.insert(names.identity(name));
            }
        }
    }
    spread_refusals(trees, other_globals);

    FileMap waiting;
    std::size_t rank = 0;
    for (const TreeIndex index : std::exchange(edited, {})) {
        if (trees[rank].is_refused) {
            waiting.merge(files_of_trees[rank]);
        } else {
            edited.insert(index);
        }
        ++rank;
    }
    return waiting;
}

TreeLibrary::TreeSet TreeLibrary::trees_using(const std::set<std::string>& files) const {
    const auto is_listed = [&](const std::string& name) { return files.contains(name); };
    TreeSet trees;
    for (TreeIndex index = 0; index < trees_.size(); ++index) {
        if (std::ranges::any_of(trees_[index].program->files, is_listed)) {
            trees.insert(index);
        }
    }
    return trees;
}

Revision TreeLibrary::revise(Revising& begun) {
    auto& [changed, edited, read, attempt] = begun;
    Revision revision = attempt.finish();
    has_refused_edits_ = revision.outcome == ReloadOutcome::Refused;
    if (has_refused_edits_ && edited.size() > 1) {
        FileMap waiting = set_aside_refused(edited, changed, read);
        if (Revision rest = Recompilation{*this, edited, read}.finish();
            rest.outcome == ReloadOutcome::Applied && !waiting.empty()) {
            rest.outcome = ReloadOutcome::Refused;
            rest.diagnostics = errors_and_warnings(revision.diagnostics, rest.diagnostics);
            rest.waiting = std::move(waiting);
            revision = std::move(rest);
        }
    }
    if (revision.programs.empty()) {
        revision.waiting = std::move(read);
        files_.keep_edits(revision.waiting);
    }
    list_changes(changed, revision);
    return revision;
}

void TreeLibrary::list_changes(const std::set<std::string>& changed, Revision& revision) {
    std::set<std::string> listed;
    for (const std::string& name : changed) {
        if (listed.insert(files_.names().identity(name)).second) {
            revision.changed_files.push_back(name);
            (revision.waiting.contains(name) ? revision.refused_files : revision.applied_files)
                .push_back(name);
        }
    }
}

std::vector<Diagnostic> TreeLibrary::commit(Revision revision, Leftovers& leftovers) {
    leftovers.add(std::move(revision.leftovers));
    for (auto& [index, program] : revision.programs) {
        Tree& tree = trees_[index];
        tree.warnings = KeptDiagnostics{warnings_about(*program, revision.diagnostics)};
        tree.program = std::move(program);
        tree.places = std::move(revision.places.at(index));
    }
    std::vector<Diagnostic> losses = install_globals(globals_, std::move(revision.globals));
    for (auto& [name, document] :
         files_.replace(revision.files, std::move(revision.documents), files_in_use())) {
        leftovers.add(std::move(document));
    }
    files_.keep_edits(std::move(revision.waiting));
    return losses;
}

}  // namespace graft::detail

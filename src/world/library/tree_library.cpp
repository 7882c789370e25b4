#include "world/library/tree_library.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace graft::detail {

namespace {

Diagnostics diagnostics_about(const Program& program, const Diagnostics& all) {
    std::vector<Diagnostic> own;
    std::ranges::copy_if(all, std::back_inserter(own), [&](const Diagnostic& diagnostic) {
        return program.files.contains(diagnostic.location().file);
    });
    return Access::make<Diagnostics>(std::move(own));
}

}  // namespace

TreeLibrary::TreeLibrary(Catalog catalog, std::size_t entity_size, const WorldOptions& options)
    : catalog_(std::move(catalog)),
      schema_(catalog_),
      entity_size_(entity_size),
      source_(options.files),
      detector_(source_) {
    if (options.hot_reload) {
        poller_.emplace(detector_, options.poll_interval);
    }
}

SharedContents TreeLibrary::read(const std::string& path) {
    const auto provided = provided_.find(path);
    return provided != provided_.end() ? provided->second : source_.read(path);
}

SharedContents TreeLibrary::accepted_or_read(const std::string& path) {
    const auto accepted = accepted_.find(path);
    return accepted != accepted_.end() ? accepted->second : read(path);
}

TreeLibrary::Loaded TreeLibrary::load(const std::string& path) {
    if (const auto known = std::ranges::find(trees_, path, &Tree::path); known != trees_.end()) {
        return {static_cast<TreeIndex>(known - trees_.begin()), known->warnings};
    }
    Compilation compilation{schema_, entity_size_,
                            [this](const std::string& file) { return accepted_or_read(file); }, globals_};
    for (const Tree& tree : trees_) {
        compilation.keep(*tree.program);
    }
    std::shared_ptr<const Program> program = compilation.compile(path);
    const Diagnostics diagnostics = compilation.problems().diagnostics();
    if (!program) {
        return {std::nullopt, diagnostics};
    }
    trees_.push_back({path, std::move(program), diagnostics});
    globals_.merge(compilation.take_globals());
    for (const auto& [file, contents] : compilation.files()) {
        const bool is_new = accepted_.emplace(file, contents).second;
        if (const auto edit = edits_.find(file); is_new && edit != edits_.end()) {
            // A refused edit may be waiting for this very change, which the watcher will now never see.
            is_retry_due_ = is_retry_due_ || (poller_ && *edit->second != *contents);
            edits_.erase(edit);
        }
    }
    update_polling();
    return {static_cast<TreeIndex>(trees_.size() - 1), diagnostics};
}

bool TreeLibrary::is_edit(const std::string& path, std::string_view text) const {
    const auto accepted = accepted_.find(path);
    return edits_.contains(path) || (accepted != accepted_.end() && accepted->second->bytes() != text);
}

bool TreeLibrary::provide(const std::string& path, std::string text) {
    const bool edits_a_file_in_use = is_edit(path, text);
    provided_[path] = std::make_shared<const FileContents>(FileContents::of(std::move(text)));
    if (edits_a_file_in_use) {
        edits_[path] = provided_[path];
    }
    update_polling();
    return edits_a_file_in_use;
}

void TreeLibrary::read_all_again() {
    edits_.clear();
    for (const auto& [path, contents] : accepted_) {
        edits_.emplace(path, read(path));
    }
}

bool TreeLibrary::gather(const FileMap& changes) {
    for (const auto& [path, contents] : changes) {
        edits_[path] = contents;
    }
    return !changes.empty() || is_retry_due_;
}

Revision TreeLibrary::revise() {
    is_retry_due_ = false;
    Revision revision;
    for (const auto& [path, contents] : edits_) {
        if (const auto accepted = accepted_.find(path);
            accepted != accepted_.end() && *accepted->second != *contents) {
            revision.changed_files.push_back(path);
        }
    }
    const auto newest = [this](const std::string& path) {
        const auto edit = edits_.find(path);
        return edit != edits_.end() ? edit->second : accepted_or_read(path);
    };
    Compilation compilation{schema_, entity_size_, newest, globals_};
    for (TreeIndex index = 0; index < trees_.size(); ++index) {
        const Program& program = *trees_[index].program;
        if (std::ranges::any_of(revision.changed_files,
                                [&](const std::string& path) { return program.files.contains(path); })) {
            revision.programs[index] = nullptr;
        } else {
            compilation.keep(program);
        }
    }
    for (auto& [index, program] : revision.programs) {
        program = compilation.compile(trees_[index].path);
    }
    revision.diagnostics = compilation.problems().diagnostics();
    has_refused_edits_ = compilation.problems().has_errors();
    if (has_refused_edits_) {
        revision.outcome = ReloadOutcome::Refused;
        edits_.insert(compilation.files().begin(), compilation.files().end());
    } else {
        revision.outcome = revision.programs.empty() ? ReloadOutcome::Unchanged : ReloadOutcome::Applied;
        revision.globals = compilation.take_globals();
        revision.files = compilation.files();
        edits_.clear();
    }
    if (revision.outcome != ReloadOutcome::Applied) {
        update_polling();
    }
    return revision;
}

void TreeLibrary::commit(Revision revision) {
    for (auto& [index, program] : revision.programs) {
        trees_[index].warnings = diagnostics_about(*program, revision.diagnostics);
        trees_[index].program = std::move(program);
    }
    install_globals(globals_, std::move(revision.globals));
    revision.files.merge(accepted_);
    accepted_.clear();
    for (const Tree& tree : trees_) {
        for (const std::string& path : tree.program->files) {
            accepted_.emplace(path, revision.files.at(path));
        }
    }
    update_polling();
}

void TreeLibrary::update_polling() {
    if (!poller_) {
        return;
    }
    FileMap files = edits_;
    files.insert(accepted_.begin(), accepted_.end());
    std::erase_if(files, [&](const auto& file) { return provided_.contains(file.first); });
    detector_.watch(files);
}

}  // namespace graft::detail

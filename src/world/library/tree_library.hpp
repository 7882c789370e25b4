#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <graft/reload_report.hpp>
#include <graft/world_options.hpp>

#include "engine/compile/compilation.hpp"
#include "world/library/file_poller.hpp"

namespace graft::detail {

using TreeIndex = std::uint32_t;

/// New programs for the trees that some edits touch, ready to replace the old ones.
struct Revision {
    ReloadOutcome outcome = ReloadOutcome::Unchanged;
    Diagnostics diagnostics;
    std::vector<std::string> changed_files;
    std::map<TreeIndex, std::shared_ptr<const Program>> programs;
    GlobalTable globals;
    FileMap files;
};

/// A world's trees, the files that they were compiled from, and their globals. It knows nothing of agents.
class TreeLibrary {
public:
    struct Loaded {
        std::optional<TreeIndex> tree;
        Diagnostics diagnostics;
    };

    TreeLibrary(Catalog catalog, std::size_t entity_size, const WorldOptions& options);

    /// A file that other trees already use is taken as they have it, so that all agree.
    [[nodiscard]] Loaded load(const std::string& path);

    /// Puts text in place of a file. Returns whether that is an edit: of a file in use, or of one that
    /// refused edits need.
    bool provide(const std::string& path, std::string text);
    [[nodiscard]] bool is_edit(const std::string& path, std::string_view text) const;

    // These two gather edits for revise().
    void read_all_again();
    /// False if the watcher has nothing.
    bool take_polled_changes() {
        return (detector_.has_changes() || is_retry_due_) && gather(detector_.take_changes());
    }

    /// Compiles every tree that the edits touch. If that fails, the edits stay for the next attempt.
    [[nodiscard]] Revision revise();
    /// Makes a successful revision current.
    void commit(Revision revision);
    [[nodiscard]] bool has_refused_edits() const { return has_refused_edits_; }

    [[nodiscard]] std::size_t size() const { return trees_.size(); }
    [[nodiscard]] const std::string& path(TreeIndex tree) const { return trees_[tree].path; }
    [[nodiscard]] const std::shared_ptr<const Program>& program(TreeIndex tree) const {
        return trees_[tree].program;
    }
    [[nodiscard]] const GlobalTable& globals() const { return globals_; }
    [[nodiscard]] const Catalog& catalog() const { return catalog_; }
    /// For reading again what the running programs were compiled from.
    [[nodiscard]] FileSet accepted_files(Problems& problems) {
        return {[this](const std::string& path) { return accepted_.at(path); }, schema_, problems};
    }

private:
    struct Tree {
        std::string path;
        std::shared_ptr<const Program> program;
        Diagnostics warnings;
    };

    bool gather(const FileMap& changes);
    [[nodiscard]] SharedContents read(const std::string& path);
    [[nodiscard]] SharedContents accepted_or_read(const std::string& path);
    void update_polling();

    Catalog catalog_;
    TreeSchema schema_;
    std::size_t entity_size_;
    std::vector<Tree> trees_;
    GlobalTable globals_;

    /// What the running programs were compiled from.
    FileMap accepted_;
    /// Newer contents, and files that only refused edits refer to.
    FileMap edits_;
    bool has_refused_edits_ = false;
    bool is_retry_due_ = false;
    FileMap provided_;

    SafeSource source_;
    ChangeDetector detector_;
    std::optional<FilePoller> poller_;
};

}  // namespace graft::detail

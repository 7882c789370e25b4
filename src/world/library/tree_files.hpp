#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <graft/world_options.hpp>

#include "base/string.hpp"
#include "language/source/document.hpp"
#include "language/source/file_names.hpp"
#include "world/library/change_detector.hpp"

namespace graft::detail {

/// The files of a world's trees, by name: as the running programs have them, and as they have been edited
/// since.
class TreeFiles {
public:
    explicit TreeFiles(const WorldOptions& options);

    /// The name of a path that the game gives, tied to the working directory.
    [[nodiscard]] std::string name(std::string_view path);
    [[nodiscard]] FileNames& names() { return names_; }
    /// The names by which programs use the file that `name` leads to.
    [[nodiscard]] std::vector<std::string> names_in_use(const std::string& name);
    /// Keeps a name tied to its directory, though no program uses it.
    void remember_name(const std::string& name) { other_names_.insert(name); }
    void forget_unused_names();

    [[nodiscard]] SharedContents accepted_or_read(const std::string& name);
    [[nodiscard]] SharedContents newest(const std::string& name);
    /// Those of the accepted contents.
    [[nodiscard]] const DocumentMap& documents() const { return documents_; }

    /// Puts text in place of a file. Returns whether that is an edit.
    bool provide(const std::string& name, std::string text);
    /// Whether the text would change a file in use, or is for one that refused edits need.
    [[nodiscard]] bool is_edit(const std::string& name, std::string_view text);
    /// Whether refused edits need the file.
    [[nodiscard]] bool is_waiting(const std::string& name) { return !names_edited(name).empty(); }

    // These two gather edits.
    void read_all_again();
    [[nodiscard]] bool has_polled_changes() const { return detector_.has_changes() || is_retry_due_; }
    /// False if the poller has nothing.
    bool take_polled_changes() { return has_polled_changes() && gather(detector_.take_changes()); }
    /// The files in use whose newest contents are not the accepted ones.
    [[nodiscard]] std::set<std::string> changed() const;

    /// Accepts those of a new tree's files that no other tree has.
    void add(const FileMap& files, DocumentMap documents);
    /// Accepts `files`, and drops those that are not `in_use`. Returns the documents that the new ones
    /// replace.
    DocumentMap replace(const FileMap& files, DocumentMap documents, const std::set<std::string>& in_use);
    /// Drops all edits but these, which wait for the next change.
    void keep_edits(FileMap edits);
    /// Until the next keep_edits(), a change to one of these files counts as an edit, though no tree uses it.
    void await_repair(const FileMap& files);
    /// Drops the text that stands for a file, unless a tree uses it.
    void forget_text(const std::string& name);
    void update_polling();

private:
    [[nodiscard]] SharedContents read(const std::string& name);
    [[nodiscard]] std::vector<std::string> names_edited(const std::string& name);
    bool gather(const FileMap& changes_by_route);
    [[nodiscard]] FileMap polled_files();

    SafeSource source_;
    FileNames names_{source_};
    SortedSet<String> other_names_;

    /// What the running programs were compiled from.
    FileMap accepted_;
    DocumentMap documents_;
    MultiMap<String, String> accepted_names_by_identity_;
    /// Newer contents, and files that only refused edits refer to.
    FileMap edits_;
    FileMap awaiting_repair_;
    bool is_retry_due_ = false;
    FileMap provided_by_identity_;

    ChangeDetector detector_{source_};
    std::shared_ptr<void> poller_;
};

}  // namespace graft::detail

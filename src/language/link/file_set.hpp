#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/leftovers.hpp"
#include "language/reader/source_tree.hpp"
#include "language/schema/tree_schema.hpp"
#include "language/source/file_names.hpp"

namespace graft::detail {

/// The files of one attempt to compile. Each is read and checked once, however often it is used.
class FileSet {
public:
    using Reader = std::function<SharedContents(const std::string& path)>;

    FileSet(Reader reader, FileNames& names, TreeSchema& schema, Problems& problems)
        : reader_(std::move(reader)), names_(names), schema_(schema), problems_(problems) {}

    /// Reads a file and its subtrees. Null unless it is within the limits.
    [[nodiscard]] const SourceTree* open(const std::string& path);
    /// Does the same for a tree that is mounted `depth` nodes deep. `whole` is the extent of all that has
    /// been put together so far, and gains this tree's.
    [[nodiscard]] const SourceTree* open_mounted(const std::string& path, std::size_t depth, Extent& whole);
    /// It includes the file's subtrees.
    [[nodiscard]] const Extent& extent_of(const SourceTree& file) const {
        return files_.at(file.document->path()).extent;
    }
    /// A subtree of a file that was opened; null if it could not be read, or would close a cycle.
    [[nodiscard]] const SourceTree* find(const SourceTree& caller, const std::string& path) const;

    /// What was read, unreadable files included.
    [[nodiscard]] const FileMap& contents() const { return contents_; }
    /// Those that are JSON, whatever else is wrong with them. Nothing can be opened or found afterwards.
    [[nodiscard]] DocumentMap take_documents();
    /// After that, it returns what was read from them.
    [[nodiscard]] Leftovers take_trees();

private:
    struct File {
        /// Null unless there is something to go on.
        std::unique_ptr<SourceTree> tree;
        /// With its subtrees.
        Extent extent;
        bool can_expand = true;
    };

    [[nodiscard]] const SharedContents& contents_of(const std::string& path);
    /// `use` is null for a top file. `above` is what is known of the files that lead here, and the depth of
    /// the SubTree node.
    File& visit(const std::string& path, const SubtreeUse* use, const Extent& above);
    [[nodiscard]] std::unique_ptr<SourceTree> read(const std::string& path, std::string_view bytes);
    [[nodiscard]] bool add_subtree(File& file, const SubtreeUse& use, const Extent& above);
    /// Returns whether the use leads back to a file that leads to it.
    [[nodiscard]] bool report_cycle(const SubtreeUse& use);

    Reader reader_;
    FileNames& names_;
    TreeSchema& schema_;
    Problems& problems_;
    FileMap contents_;
    std::map<std::string, File> files_;
    /// Those of the files that gave no tree.
    DocumentMap spare_documents_;
    std::vector<std::string> chain_;
    /// The caller and the path of each use that closes a cycle.
    std::set<std::pair<const SourceTree*, std::string>> cycles_;
};

}  // namespace graft::detail

#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <graft/file_source.hpp>

#include "language/reader/source_tree.hpp"
#include "language/schema/tree_schema.hpp"

namespace graft::detail {

using SharedContents = std::shared_ptr<const FileContents>;
using FileMap = std::map<std::string, SharedContents>;

/// The files of one attempt to compile. Each is read and checked once, however often it is used.
class FileSet {
public:
    using Reader = std::function<SharedContents(const std::string& path)>;

    FileSet(Reader reader, TreeSchema& schema, Problems& problems)
        : reader_(std::move(reader)), schema_(schema), problems_(problems) {}

    /// Reads a file and its subtrees. Null unless it is within the limits.
    [[nodiscard]] const SourceTree* open(const std::string& path);
    /// A subtree of a file that was opened; null if it could not be read, or would close a cycle.
    [[nodiscard]] const SourceTree* find(const SourceTree& caller, const std::string& path) const;

    /// What was read, unreadable files included.
    [[nodiscard]] const FileMap& contents() const { return contents_; }

private:
    struct File {
        std::unique_ptr<const SourceTree> tree;
        /// With its subtrees.
        Extent extent;
        bool is_on_chain = false;
        bool can_expand = true;
    };

    /// `use` is null for a top file. `above` is what is known of the files that lead here, and the depth of
    /// the SubTree node.
    File& visit(const std::string& path, const SubtreeUse* use, const Extent& above);
    [[nodiscard]] bool add_subtree(File& file, const SubtreeUse& use, const Extent& above);
    void report_cycle(const SubtreeUse& use);

    Reader reader_;
    TreeSchema& schema_;
    Problems& problems_;
    FileMap contents_;
    std::map<std::string, File> files_;
    std::vector<std::string> chain_;
    /// The caller and the path of each use that closes a cycle.
    std::set<std::pair<const SourceTree*, std::string>> cycles_;
};

}  // namespace graft::detail

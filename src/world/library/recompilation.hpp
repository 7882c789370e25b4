#pragma once

#include <set>
#include <string>

#include "world/library/tree_library.hpp"

namespace graft::detail {

/// Compiles some of a library's trees from the newest files, one at a time, to go with the others as they
/// are.
class Recompilation {
public:
    /// `read` has the files of earlier attempts, and gains those of this one. Both references must outlive
    /// it.
    Recompilation(TreeLibrary& library, std::set<TreeIndex> trees, FileMap& read);

    [[nodiscard]] bool is_done() const { return remaining_.empty(); }
    /// Whether the library is still as it was at the start. If not, this is of no further use.
    [[nodiscard]] bool is_current() const { return library_.version_ == version_; }
    /// Returns the tree, and its program. That is null once any tree has had an error.
    std::pair<TreeIndex, std::shared_ptr<const Program>> compile_next();
    /// Compiles the rest.
    [[nodiscard]] Revision finish();

private:
    TreeLibrary& library_;
    std::uint64_t version_;
    std::set<TreeIndex> remaining_;
    FileMap& read_;
    Compilation compilation_;
    Revision revision_;
};

/// The first attempt at all the edits that a library has gathered. TreeLibrary::revise() finishes it.
struct Revising {
    explicit Revising(TreeLibrary& library);

    std::set<std::string> changed;
    std::set<TreeIndex> edited;
    FileMap read;
    Recompilation attempt;
};

}  // namespace graft::detail

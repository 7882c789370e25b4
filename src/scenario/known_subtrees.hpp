#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include <graft/diagnostics.hpp>

#include "language/source/document.hpp"

namespace graft::scenario {

/// A tool may check or test a subtree by itself. Its root then looks as if nothing could watch it, and only
/// the files around it tell otherwise. They are read when the question first comes up.
class KnownSubtrees {
public:
    /// The callers are looked for in `trees`, in the file's folder and in the folder above.
    explicit KnownSubtrees(std::vector<std::string> trees = {}) : unread_(std::move(trees)) {}

    /// Whether it is a warning about the root of a file that some other file uses.
    [[nodiscard]] bool excuse(const Diagnostic& diagnostic);

private:
    void add_folder(const std::string& folder);
    void add_uses(detail::JsonRef json);

    std::vector<std::string> unread_;
    std::set<std::string> folders_;
    /// By their real paths.
    std::set<std::string> subtrees_;
};

}  // namespace graft::scenario

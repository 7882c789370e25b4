#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "base/string.hpp"
#include "language/source/safe_source.hpp"

namespace graft::detail {

/// Tells apart three things that a path can be:
/// - a *name* is the path as the game or a tree spelt it, tidied. Diagnostics and saves show it;
/// - its *route* is what to read. It still has its links, so that it follows one that is retargeted;
/// - its *identity* is where the route leads, the same for all names of one file.
class FileNames {
public:
    explicit FileNames(SafeSource& source) : source_(source) {}

    /// The name of a file that the game asks for.
    [[nodiscard]] std::string name(std::string_view path);
    /// The name of the file that `caller` calls `path`.
    [[nodiscard]] std::string name_beside(const std::string& caller, std::string_view path);

    /// The name that `path` would have had in the working directory to which `other` is tied.
    [[nodiscard]] std::string name_tied_like(const std::string& other, std::string_view path);

    /// Ties a name, and the names found beside it, to the present working directory, unless it is tied
    /// already.
    void anchor(const std::string& name);
    /// The same for a name that stands for a text, and so means that text from any directory. Its identity
    /// then stays as it is.
    void anchor_text(const std::string& name);
    void forget_unless(const std::function<bool(const std::string& name)>& is_needed);

    [[nodiscard]] std::string route(const std::string& name) const;
    /// As it was at the first call, or at the last refresh().
    [[nodiscard]] const String& identity(const std::string& name);
    const String& refresh(const std::string& name);
    [[nodiscard]] std::string identity_of_folder(const std::string& name);

private:
    struct Entry {
        /// Where a relative name starts, with a final slash; empty if that is wherever the source is now.
        String start;
        String identity{};
        bool is_text = false;
    };

    [[nodiscard]] std::string start_of(const std::string& name) const;
    [[nodiscard]] std::string shortest(const std::string& start, std::string_view path);

    SafeSource& source_;
    Map<String, Entry> entries_;
};

}  // namespace graft::detail

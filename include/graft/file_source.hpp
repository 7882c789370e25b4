#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>

namespace graft {

namespace detail {
[[nodiscard]] std::string tidy_path(std::string_view path);
}

/// A file's bytes, or why they could not be read.
class FileContents {
public:
    [[nodiscard]] static FileContents of(std::string bytes) { return {std::move(bytes), true}; }
    /// The reason is shown to the designer, as in "no such file".
    [[nodiscard]] static FileContents unreadable(std::string reason) { return {std::move(reason), false}; }

    explicit operator bool() const noexcept { return readable_; }
    /// Empty when unreadable.
    [[nodiscard]] std::string_view bytes() const noexcept { return readable_ ? text_ : std::string_view{}; }
    /// Empty when readable.
    [[nodiscard]] std::string_view reason() const noexcept { return readable_ ? std::string_view{} : text_; }

    friend bool operator==(const FileContents&, const FileContents&) = default;

private:
    FileContents(std::string text, bool readable) : text_(std::move(text)), readable_(readable) {}

    std::string text_;
    bool readable_;
};

/// Where a world reads trees from. Implement it for pak files or an asset server.
class FileSource {
public:
    virtual ~FileSource() = default;

    /// `path` is UTF-8, with forward slashes, and with "." and inner ".." steps resolved.
    /// With hot reload on, the polling thread calls this too, though never at the same time as the world.
    [[nodiscard]] virtual FileContents read(const std::string& path) = 0;

    /// Only a source with links or a working directory needs this, such as one that wraps disk_files(). It
    /// gives the one path, fit for read(), that all paths to a file or folder share. Then read() also gets
    /// paths that keep a ".." after a link and, from a world, paths that start at what "." once resolved to.
    [[nodiscard]] virtual std::string resolve(const std::string& path) { return detail::tidy_path(path); }
};

/// The source that worlds use by default. Relative paths start at the working directory; a world remembers
/// which one that was when it loaded each tree. In a build without GRAFT_DISK, it can read nothing.
[[nodiscard]] std::shared_ptr<FileSource> disk_files();

}  // namespace graft

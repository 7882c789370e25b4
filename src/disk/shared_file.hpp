#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

namespace graft::detail {

struct CloseSharedFile {
    void operator()(std::FILE* file) const;
};
using SharedFile = std::unique_ptr<std::FILE, CloseSharedFile>;

/// Opens a file for reading. Other programs may still write, rename and delete it, and child processes do not
/// inherit it. Null if it cannot be opened.
[[nodiscard]] SharedFile open_shared(const std::filesystem::path& path);

}  // namespace graft::detail

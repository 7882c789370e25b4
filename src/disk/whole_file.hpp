// Reading and replacing a file as a whole, while other threads and processes do the same. Each kind of system
// has its own source file.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <system_error>
#include <vector>

namespace graft::detail {

[[nodiscard]] std::error_code read_whole_file(const std::filesystem::path& file,
                                              std::vector<std::byte>& bytes);

/// Writes a temporary file, syncs it to the disk, and renames it to `file`, which is absolute and no link.
[[nodiscard]] std::error_code replace_whole_file(const std::filesystem::path& file,
                                                 std::span<const std::byte> bytes);

/// A name that is probably free; if it is taken, ask again. It leaves out the file's own name, which may be
/// as long as a name can be.
[[nodiscard]] inline std::filesystem::path temporary_beside(const std::filesystem::path& file) {
    const auto number = std::chrono::steady_clock::now().time_since_epoch().count();
    return file.parent_path() / (".graft-" + std::to_string(number) + ".partial");
}

}  // namespace graft::detail

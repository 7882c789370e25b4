#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

#include "disk/disk_paths.hpp"

namespace graft::testing {

/// An empty folder on the disk, whose name fits no 8-bit code page. It is removed with all that it holds.
class ScratchFolder {
public:
    ScratchFolder() { std::filesystem::create_directory(folder_); }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    [[nodiscard]] std::filesystem::path native(std::string_view name = {}) const {
        return folder_ / detail::to_native(name);
    }
    /// In UTF-8, with the platform's own separators.
    [[nodiscard]] std::string path(std::string_view name) const {
        const std::u8string text = native(name).make_preferred().u8string();
        return {text.begin(), text.end()};
    }
    void write(std::string_view name, std::string_view text) const {
        std::ofstream{native(name), std::ios::binary} << text;
    }

private:
    std::filesystem::path folder_ =
        std::filesystem::temp_directory_path() /
        detail::to_native("graft Zoë 守衛 🌲 " + std::to_string(std::random_device{}()));
};

}  // namespace graft::testing

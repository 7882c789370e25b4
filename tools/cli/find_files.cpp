#include "find_files.hpp"

#include <filesystem>
#include <set>
#include <system_error>

#include "base/text.hpp"
#include "disk/disk_paths.hpp"

namespace graft::cli {

namespace {

namespace fs = std::filesystem;

/// The folder is tidy already, and may hold a ".." that leaves a link.
std::string spelling_of(const fs::path& file) {
    const std::string name = detail::from_native(file);
    return name.starts_with("./") ? name.substr(2) : name;
}

std::set<std::string> files_below(const std::string& folder, std::string_view suffix,
                                  detail::Problems& problems) {
    std::set<std::string> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry{detail::to_native(folder), error}, end;
         !error && entry != end; entry.increment(error)) {
        const std::string name = detail::from_native(entry->path().filename());
        // Editors and archivers leave hidden files of the same name beside the real ones.
        const bool matches =
            !name.starts_with('.') && name.size() >= suffix.size() &&
            detail::equal_ignoring_case(std::string_view{name}.substr(name.size() - suffix.size()), suffix);
        if (std::error_code ignored; matches && !entry->is_directory(ignored)) {
            files.insert(spelling_of(entry->path()));
        }
    }
    if (error) {
        problems.error({folder}, "cannot read all of this folder: " + error.message());
    } else if (files.empty()) {
        problems.error({folder}, "this folder has no file named *" + std::string{suffix});
    }
    return files;
}

}  // namespace

std::vector<std::string> find_files(const std::vector<std::string>& paths, std::string_view suffix,
                                    detail::Problems& problems) {
    std::vector<std::string> files;
    std::set<std::string> seen;
    for (const std::string& given : paths) {
        const std::string path = detail::disk_path(given);
        std::error_code error;
        const bool is_folder = fs::is_directory(detail::to_native(path), error);
        for (const std::string& file : is_folder ? files_below(path, suffix, problems) : std::set{path}) {
            if (seen.insert(file).second) {
                files.push_back(file);
            }
        }
    }
    return files;
}

}  // namespace graft::cli

#include "import/output_folder.hpp"

#include <filesystem>
#include <fstream>
#include <system_error>
#include <vector>

#include "disk/disk_paths.hpp"
#include "import/report.hpp"

namespace graft::importer {

namespace {

namespace fs = std::filesystem;

Location location_of(const fs::path& path) {
    return {detail::from_native(path)};
}

void refuse_obstacles(const OutputFiles& files, const fs::path& folder, bool overwrites) {
    detail::Problems problems;
    for (const auto& [name, text] : files) {
        const fs::path target = folder / detail::to_native(name);
        std::error_code unreadable;
        const fs::file_status status = fs::symlink_status(target, unreadable);
        if (fs::is_directory(status)) {
            problems.error(location_of(target), "a folder is in the way of this file");
        } else if (fs::exists(status) && !overwrites) {
            problems.error(location_of(target),
                           "this file exists already; choose another folder, or replace it with --force");
        }
    }
    if (problems.has_errors()) {
        throw Refusal{problems.diagnostics()};
    }
}

/// A new folder inside the output folder, where files wait until all are written. It is removed afterwards,
/// and so are the folders made for it if they stayed empty.
class Staging {
public:
    Staging() = default;
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    ~Staging() {
        std::error_code ignored;
        fs::remove_all(path_, ignored);
        for (const fs::path& made : made_) {
            fs::remove(made, ignored);
        }
    }

    void open(const fs::path& folder) {
        for (fs::path step = fs::absolute(folder);
             step.has_relative_path() && !fs::exists(fs::symlink_status(step)); step = step.parent_path()) {
            made_.push_back(step);
        }
        fs::create_directories(folder);
        for (int attempt = 1; path_.empty(); ++attempt) {
            const fs::path candidate = folder / (".graft-import-" + std::to_string(attempt));
            if (!fs::exists(fs::symlink_status(candidate)) && fs::create_directory(candidate)) {
                path_ = candidate;
            }
        }
    }

    [[nodiscard]] fs::path place_of(const std::string& name) const { return path_ / detail::to_native(name); }

private:
    fs::path path_;
    /// The deepest first.
    std::vector<fs::path> made_;
};

}  // namespace

void write_all(const OutputFiles& files, const std::string& folder, bool overwrites) {
    const fs::path destination = detail::to_native(folder);
    refuse_obstacles(files, destination, overwrites);
    try {
        Staging staging;
        staging.open(destination);
        for (const auto& [name, text] : files) {
            std::ofstream stream{staging.place_of(name), std::ios::binary};
            stream << text;
            stream.close();
            if (!stream) {
                throw Refusal{location_of(destination / detail::to_native(name)), "cannot write this file"};
            }
        }
        // Renaming replaces a link, where writing would follow it out of the folder.
        for (const auto& [name, text] : files) {
            fs::rename(staging.place_of(name), destination / detail::to_native(name));
        }
    } catch (const fs::filesystem_error& error) {
        throw Refusal{{folder}, "cannot write to this folder: " + error.code().message()};
    }
}

}  // namespace graft::importer

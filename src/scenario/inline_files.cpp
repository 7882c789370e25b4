#include "scenario/inline_files.hpp"

#include <vector>

#include "source/paths.hpp"

namespace graft::scenario {

FileContents InlineFiles::read(const std::string& path) {
    const auto file = files_.find(path);
    if (file == files_.end()) {
        return disk_->read(detail::path_beside(scenario_path_, path));
    }
    return FileContents::of(file->second.is_string() ? file->second.text()
                                                     : std::string{file->second.as_written()});
}

void InlineFiles::change(const Files& changes) {
    for (const auto& [path, contents] : changes) {
        files_[path] = contents;
    }
}

Diagnostics InlineFiles::relocate(const Diagnostics& diagnostics) const {
    std::vector<Diagnostic> moved;
    for (const Diagnostic& diagnostic : diagnostics) {
        Location location = diagnostic.location();
        if (const auto file = files_.find(location.file); file != files_.end() && file->second.is_object()) {
            const Location start = file->second.location();
            location = {start.file, start.line + location.line - 1,
                        location.line == 1 ? start.column + location.column - 1 : location.column};
        } else {
            location.file = detail::path_beside(scenario_path_, location.file);
        }
        moved.emplace_back(diagnostic.severity(), location, diagnostic.message());
    }
    return Diagnostics{std::move(moved)};
}

}  // namespace graft::scenario

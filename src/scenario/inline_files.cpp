#include "scenario/inline_files.hpp"

#include <vector>

#include <graft/detail/access.hpp>

#include "disk/disk_paths.hpp"
#include "language/source/paths.hpp"

namespace graft::scenario {

FileContents InlineFiles::read(const std::string& path) {
    const auto file = files_.find(detail::tidy_path(path));
    if (file == files_.end()) {
        return disk_->read(disk_path(path));
    }
    return FileContents::of(
        std::string{file->second.is_string() ? file->second.text().view() : file->second.as_written()});
}

std::string InlineFiles::resolve(const std::string& path) {
    const std::string tidy = detail::tidy_path(path);
    // Only a ".." that leaves a link needs telling apart: a scenario has one tree, and edits files by name.
    const bool leaves_link = tidy != path && !files_.contains(tidy) &&
                             disk_->resolve(disk_path(path)) != disk_->resolve(disk_path(tidy));
    return leaves_link ? path : tidy;
}

void InlineFiles::change(const Files& changes) {
    for (const auto& [path, contents] : changes) {
        files_[path] = contents;
    }
}

std::string InlineFiles::disk_path(const std::string& path) const {
    return detail::path_beside(scenario_.path(), path);
}

std::string InlineFiles::identify(const std::string& path) const {
    const auto file = files_.find(path);
    return file != files_.end() ? detail::to_string(file->second.location())
                                : detail::real_path(disk_path(path));
}

Location InlineFiles::relocate(Location location) const {
    if (const auto file = files_.find(location.file); file != files_.end() && file->second.is_object()) {
        const Location start = file->second.location();
        return {start.file, start.line + location.line - 1,
                location.line == 1 ? start.column + location.column - 1 : location.column};
    }
    location.file = disk_path(location.file);
    return location;
}

Diagnostics InlineFiles::relocate(const Diagnostics& diagnostics) const {
    std::vector<Diagnostic> moved;
    for (const Diagnostic& diagnostic : diagnostics) {
        const Location location = relocate(diagnostic.location());
        detail::DiagnosticDetails details{
            diagnostic.name(), {}, {diagnostic.source_line(), diagnostic.caret()}};
        if (location.file == scenario_.path()) {
            details.excerpt = scenario_.source().excerpt(location);
        }
        for (const Note& note : diagnostic.notes()) {
            details.notes.emplace_back(note.message(), relocate(note.location()));
        }
        moved.push_back(detail::Access::make<Diagnostic>(diagnostic.severity(), location,
                                                         diagnostic.message(), std::move(details)));
    }
    return detail::Access::make<Diagnostics>(std::move(moved));
}

}  // namespace graft::scenario

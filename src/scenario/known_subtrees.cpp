#include "scenario/known_subtrees.hpp"

#include <filesystem>
#include <system_error>

#include "disk/disk_paths.hpp"

namespace graft::scenario {

bool KnownSubtrees::excuse(const Diagnostic& diagnostic) {
    if (diagnostic.name() != name_of(detail::Warning::AbortAtRoot)) {
        return false;
    }
    const std::string file = detail::real_path(diagnostic.location().file);
    add_folder(detail::path_beside(file, "."));
    add_folder(detail::path_beside(file, ".."));
    for (const std::string& path : std::exchange(unread_, {})) {
        detail::Problems ignored;
        if (const auto document = detail::Document::open(path, ignored)) {
            add_uses(document->root().find("root"));
        }
    }
    return subtrees_.contains(file);
}

void KnownSubtrees::add_folder(const std::string& folder) {
    if (!folders_.insert(folder).second) {
        return;
    }
    std::error_code error;
    for (std::filesystem::directory_iterator entry{detail::to_native(folder), error}, end;
         !error && entry != end; entry.increment(error)) {
        if (std::string path = detail::from_native(entry->path()); path.ends_with(".tree.json")) {
            unread_.push_back(std::move(path));
        }
    }
}

void KnownSubtrees::add_uses(detail::JsonRef json) {
    if (const detail::JsonRef tree = json.find("tree"); tree.is_string() && json.find("type")) {
        subtrees_.insert(detail::real_path(detail::path_beside(json.document().path(), tree.text())));
    }
    for (const detail::JsonRef member : json) {
        add_uses(member);
    }
}

}  // namespace graft::scenario

#include "language/source/file_names.hpp"

#include <utility>

#include "language/source/paths.hpp"

namespace graft::detail {

namespace {

std::string route_from(const std::string& start, const std::string& name) {
    return name.empty() || has_root(name) ? name : start + name;
}

}  // namespace

std::string FileNames::shortest(const std::string& start, std::string_view path) {
    return shortest_path(path,
                         [&](const std::string& each) { return source_.resolve(route_from(start, each)); });
}

std::string FileNames::name(std::string_view path) {
    return shortest(start_of(normal_path(path)), path);
}

std::string FileNames::name_beside(const std::string& caller, std::string_view path) {
    return name_tied_like(caller, join_beside(caller, path));
}

std::string FileNames::name_tied_like(const std::string& other, std::string_view path) {
    const std::string start = start_of(other);
    std::string name = shortest(start, path);
    const Entry& entry = entries_.try_emplace(name, Entry{start}).first->second;
    if (entry.start == start || entry.is_text) {
        return name;
    }
    // A tree from another working directory has this name already, perhaps for another file.
    const std::string own_route = route_from(start, name);
    return source_.resolve(own_route) == source_.resolve(route(name)) ? name : own_route;
}

void FileNames::anchor(const std::string& name) {
    if (!entries_.contains(name)) {
        std::string start = source_.resolve(".");
        if (start == ".") {
            start.clear();
        } else if (!start.empty() && !start.ends_with('/')) {
            start += '/';
        }
        entries_.emplace(name, Entry{start});
    }
}

void FileNames::anchor_text(const std::string& name) {
    anchor(name);
    refresh(name);
    entries_.at(name).is_text = true;
}

void FileNames::forget_unless(const std::function<bool(const std::string& name)>& is_needed) {
    std::erase_if(entries_,
                  [&](const auto& entry) { return !entry.second.is_text && !is_needed(entry.first); });
}

std::string FileNames::start_of(const std::string& name) const {
    const auto entry = entries_.find(name);
    return entry != entries_.end() ? entry->second.start : String{};
}

std::string FileNames::route(const std::string& name) const {
    return route_from(start_of(name), name);
}

const String& FileNames::identity(const std::string& name) {
    const String& known = entries_[name].identity;
    return known.empty() ? refresh(name) : known;
}

const String& FileNames::refresh(const std::string& name) {
    Entry& entry = entries_[name];
    if (!entry.is_text) {
        entry.identity = source_.resolve(route(name));
    }
    return entry.identity;
}

std::string FileNames::identity_of_folder(const std::string& name) {
    return source_.resolve(route_from(start_of(name), join_beside(name, ".")));
}

}  // namespace graft::detail

#include "studio/edit/folder.hpp"

#include <algorithm>
#include <fstream>
#include <functional>
#include <span>
#include <system_error>

#include <graft/save.hpp>

namespace graft::edit {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_entries = 200'000;
constexpr const char* out_of_reach =
    "the editor opens only the *.tree.json and *.scenario.json files under the folder that it was given";

fs::path native(std::string_view path) {
    return std::u8string{path.begin(), path.end()};
}

std::string text_of(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

bool has_known_ending(std::string_view name) {
    return name.ends_with(".tree.json") || name.ends_with(".scenario.json");
}

/// A rename would replace a read-only file, so the system's own refusal cannot be relied on.
bool is_read_only(const fs::path& file) {
    constexpr fs::perms writing = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    std::error_code error;
    return (fs::status(file, error).permissions() & writing) == fs::perms::none;
}

}  // namespace

std::string version_of(std::string_view bytes) {
    return std::to_string(std::hash<std::string_view>{}(bytes));
}

Folder::Folder(std::string_view path) {
    std::error_code error;
    root_ = fs::weakly_canonical(fs::absolute(native(path), error), error);
}

std::string Folder::path() const {
    return text_of(root_);
}

bool Folder::exists() const {
    std::error_code error;
    return fs::is_directory(root_, error);
}

std::optional<std::string> Folder::name_of(std::string_view path) const {
    if (path.find_first_of(std::string_view{"\\\0", 2}) != std::string_view::npos || !exists()) {
        return std::nullopt;
    }
    std::error_code error;
    // A ".." after a folder that does not exist is only cancelled, which may lay bare another link.
    const fs::path real = fs::weakly_canonical(fs::weakly_canonical(root_ / native(path), error), error);
    const fs::path inner = real.lexically_relative(root_);
    // A link that is left over leads to nothing yet, and a write would follow it anywhere.
    if (inner.empty() || *inner.begin() == ".." || fs::is_symlink(real, error)) {
        return std::nullopt;
    }
    const std::string name = text_of(inner);
    return has_known_ending(name) ? std::optional{name} : std::nullopt;
}

std::optional<std::string> Folder::name_of_loaded(std::string_view path) const {
    std::error_code error;
    // An engine may name its project's folder by a scheme, as Godot does by "res://".
    constexpr std::string_view scheme_end = "://";
    const std::size_t scheme = path.find(scheme_end);
    path.remove_prefix(scheme != std::string_view::npos ? scheme + scheme_end.size() : 0);
    for (const auto& name : {name_of(text_of(fs::absolute(native(path), error))), name_of(path)}) {
        if (name && fs::exists(root_ / native(*name), error)) {
            return name;
        }
    }
    return std::nullopt;
}

Listing Folder::list() const {
    Listing listing;
    std::error_code error;
    fs::recursive_directory_iterator entry{root_, fs::directory_options::skip_permission_denied, error};
    for (std::size_t count = 0; entry != end(entry) && count < most_entries;
         entry.increment(error), ++count) {
        const std::string last_step = text_of(entry->path().filename());
        if (last_step.starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (has_known_ending(last_step) && !entry->is_directory(error)) {
            // A link is listed as the file that it leads to, so that no file is open twice.
            if (const auto name = name_of(text_of(entry->path()))) {
                listing.names.push_back(*name);
            }
        }
    }
    listing.is_cut_short = entry != end(entry);
    std::ranges::sort(listing.names);
    listing.names.erase(std::ranges::unique(listing.names).begin(), listing.names.end());
    return listing;
}

DiskFile Folder::read(std::string_view name) const {
    const std::optional<std::string> real = name_of(name);
    if (!real) {
        return {FileContents::unreadable(out_of_reach), "out of reach"};
    }
    const fs::path file = root_ / native(*real);
    FileContents contents = disk_files()->read(text_of(file));
    if (std::error_code error; !contents && !fs::exists(file, error)) {
        return {std::move(contents), ""};
    }
    std::string version = version_of(contents ? contents.bytes() : contents.reason());
    return {std::move(contents), std::move(version), is_read_only(file)};
}

std::string Folder::write(std::string_view name, std::string_view text) const {
    const std::optional<std::string> real = name_of(name);
    if (!real) {
        return out_of_reach;
    }
    const fs::path file = root_ / native(*real);
    std::error_code error;
    if (fs::exists(file, error) && !std::fstream{file, std::ios::in | std::ios::out}) {
        return "you have no permission to write it";
    }
    if (fs::create_directories(file.parent_path(), error); error) {
        return error.message();
    }
    const SaveResult written = write_save_file(text_of(file), std::as_bytes(std::span{text}));
    return written ? "" : written.message().substr(written.message().rfind(": ") + 2);
}

}  // namespace graft::edit

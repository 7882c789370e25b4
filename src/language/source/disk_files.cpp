#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <vector>

#include <graft/file_source.hpp>

#include "base/limits.hpp"
#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "language/source/document.hpp"
#include "language/source/paths.hpp"

namespace graft {

namespace {

constexpr std::size_t most_neighbours = 2000;

/// Names what the first missing step of the path may be a slip for, as when it was typed on a system that
/// ignores letter case.
std::string advice_for_missing(std::filesystem::path path) {
    std::error_code error;
    while (path.has_relative_path() && path.has_parent_path() &&
           !std::filesystem::exists(path.parent_path(), error)) {
        path = path.parent_path();
    }
    const std::string typed = detail::from_native(path.filename());
    std::vector<std::string> neighbours;
    for (std::filesystem::directory_iterator entry{path.has_parent_path() ? path.parent_path() : ".", error},
         end;
         !error && entry != end && neighbours.size() < most_neighbours; entry.increment(error)) {
        neighbours.push_back(detail::from_native(entry->path().filename()));
    }
    std::ranges::sort(neighbours);
    if (std::ranges::binary_search(neighbours, typed)) {
        return "; " + detail::in_quotes(typed) + " leads nowhere";
    }
    for (const char* ending : {".tree.json", ".json"}) {
        if (std::ranges::binary_search(neighbours, typed + ending)) {
            return "; did you mean " + detail::in_quotes(typed + ending) + '?';
        }
    }
    // The ending that all trees share would make short names look alike.
    const auto stem = [](std::string_view name) { return name.substr(0, name.find('.')); };
    std::vector<std::string_view> alike;
    for (const std::string& name : neighbours) {
        if (detail::nearest_name(stem(typed), std::array{stem(name)})) {
            alike.emplace_back(name);
        }
    }
    const auto is_json = [](const std::string& name) { return name.ends_with(".json"); };
    if (alike.empty() && path.is_relative() && !path.has_parent_path() &&
        std::ranges::none_of(neighbours, is_json)) {
        return " in the working directory, " + detail::from_native(std::filesystem::current_path(error));
    }
    return detail::did_you_mean(typed, alike);
}

class DiskFiles : public FileSource {
public:
    FileContents read(const std::string& path) override {
        const std::filesystem::path native = detail::to_native(path);
        std::error_code error;
        const auto status = std::filesystem::status(native, error);
        if (status.type() == std::filesystem::file_type::not_found || path.find('\0') != std::string::npos) {
            return FileContents::unreadable("no such file" + advice_for_missing(native));
        }
        if (!error && !std::filesystem::is_regular_file(status)) {
            return FileContents::unreadable(
                std::filesystem::is_directory(status) ? "it is a folder" : "it is not an ordinary file");
        }
        const std::uintmax_t size = std::filesystem::file_size(native, error);
        if (error) {
            return FileContents::unreadable(error.message());
        }
        if (size > detail::limits::file_bytes) {
            return FileContents::unreadable(std::string{detail::too_large_message});
        }
        std::ifstream stream{native, std::ios::binary};
        if (!stream) {
            return FileContents::unreadable("it cannot be opened; check its permissions");
        }
        std::string bytes(static_cast<std::size_t>(size), '\0');
        stream.read(bytes.data(), static_cast<std::streamsize>(size));
        bytes.resize(static_cast<std::size_t>(stream.gcount()));
        return FileContents::of(std::move(bytes));
    }
};

}  // namespace

std::shared_ptr<FileSource> disk_files() {
    return std::make_shared<DiskFiles>();
}

}  // namespace graft

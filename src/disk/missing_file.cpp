#include "disk/missing_file.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <system_error>
#include <vector>

#include "base/suggestion.hpp"
#include "base/text.hpp"
#include "disk/disk_paths.hpp"

namespace graft::detail {

namespace {

constexpr std::size_t most_neighbours = 2000;

std::vector<std::string> names_in(const std::filesystem::path& folder) {
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry{folder, error}, end;
         !error && entry != end && names.size() < most_neighbours; entry.increment(error)) {
        names.push_back(from_native(entry->path().filename()));
    }
    std::ranges::sort(names);
    return names;
}

/// Stems are judged alone, since the ending that all trees share would make short names look alike. Files
/// often have names that differ little, so this allows fewer edits than for a type or a key.
bool is_slip_for_file(std::string_view typed, std::string_view name) {
    const auto stem = [](std::string_view text) { return text.substr(0, text.find('.', 1)); };
    const std::size_t most_edits = std::min<std::size_t>(stem(typed).size() / 4, 2);
    return is_within_edits(typed, name, std::max<std::size_t>(most_edits, 1)) &&
           is_within_edits(stem(typed), stem(name), most_edits);
}

}  // namespace

std::string advice_for_missing(const std::filesystem::path& path) {
    std::error_code error;
    std::filesystem::path missing = path;
    std::filesystem::path rest;
    while (missing.has_relative_path() && missing.has_parent_path() &&
           !std::filesystem::exists(missing.parent_path(), error)) {
        rest = rest.empty() ? missing.filename() : missing.filename() / rest;
        missing = missing.parent_path();
    }
    const std::filesystem::path folder = missing.has_parent_path() ? missing.parent_path() : ".";
    const std::string typed = from_native(missing.filename());
    const std::vector<std::string> neighbours = names_in(folder);
    if (std::ranges::binary_search(neighbours, typed)) {
        return "; " + in_quotes(typed) + " leads nowhere";
    }
    const auto mends_path = [&](const std::string& name) {
        const std::filesystem::path step = folder / to_native(name);
        return std::filesystem::is_regular_file(rest.empty() ? step : step / rest, error);
    };
    const std::string stem = typed.ends_with(".json") ? typed.substr(0, typed.size() - 5) : typed;
    for (const std::string& name : {stem + ".tree.json", typed + ".json"}) {
        if (std::ranges::binary_search(neighbours, name) && mends_path(name)) {
            return "; did you mean " + in_quotes(name) + '?';
        }
    }
    std::vector<std::string_view> alike;
    for (const std::string& name : neighbours) {
        if (is_slip_for_file(typed, name) && mends_path(name)) {
            alike.emplace_back(name);
        }
    }
    const auto is_json = [](const std::string& name) { return name.ends_with(".json"); };
    if (alike.empty() && std::ranges::none_of(neighbours, is_json) &&
        std::filesystem::equivalent(folder, ".", error)) {
        return " in the working directory, " + from_native(std::filesystem::current_path(error));
    }
    return did_you_mean(typed, alike);
}

}  // namespace graft::detail

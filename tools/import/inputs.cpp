#include "import/inputs.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <iterator>
#include <map>
#include <set>
#include <system_error>

#include <graft/file_source.hpp>

#include "disk/disk_paths.hpp"
#include "import/source.hpp"
#include "language/source/document.hpp"

namespace graft::importer {

namespace {

namespace fs = std::filesystem;

/// For each extension, words of which a file must have one to be taken from a folder.
const std::map<std::string, std::vector<std::string_view>> telling_words{
    {".b3", {""}},
    {".json", {R"("nodes")", R"("custom_nodes")", R"("category")"}},
    {".btproj", {""}},
    {".xml", {"<BehaviorTree", "<TreeNodesModel"}},
    {".tres", {R"("BehaviorTree")"}},
    {".tscn", {R"("BehaviorTree")", "beehave", "Beehave"}}};

bool is_grafts_own(std::string_view name) {
    return name.ends_with(".tree.json") || name.ends_with(".scenario.json") ||
           name.ends_with("graft.nodes.json");
}

/// Hidden files, and the examples of a project's libraries, are passed over.
std::set<std::string> candidates_in(const std::string& folder) {
    std::set<std::string> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator entry{detail::to_native(folder), error}, end;
         !error && entry != end; entry.increment(error)) {
        const std::string name = detail::from_native(entry->path().filename());
        if (name.starts_with('.') || name == "addons" || name == "node_modules") {
            entry.disable_recursion_pending();
        } else if (std::error_code ignored;
                   telling_words.contains(detail::from_native(entry->path().extension())) &&
                   !is_grafts_own(name) && !entry->is_directory(ignored)) {
            paths.insert(detail::from_native(entry->path()));
        }
    }
    if (error) {
        throw Refusal{{folder}, "cannot read all of this folder: " + error.message()};
    }
    return paths;
}

bool may_hold_trees(const std::string& path, std::string_view bytes) {
    const auto is_there = [&](std::string_view word) { return bytes.find(word) != std::string_view::npos; };
    // JSON that is cut off may have lost its telling words.
    return std::ranges::any_of(telling_words.at(detail::from_native(detail::to_native(path).extension())),
                               is_there) ||
           (path.ends_with(".json") && !detail::is_json(bytes));
}

/// The names of the files of the scenes that a scene instances.
std::set<std::string> scenes_named_in(std::string_view bytes) {
    constexpr std::string_view ending = ".tscn\"";
    std::set<std::string> names;
    for (std::size_t at = bytes.find(ending); at != std::string_view::npos; at = bytes.find(ending, at + 1)) {
        const std::size_t start = bytes.find_last_of("/\"", at) + 1;
        names.emplace(bytes.substr(start, at + ending.size() - 1 - start));
    }
    return names;
}

InputFiles files_in(const std::string& folder, Budget& budget, Report& report) {
    InputFiles files;
    const auto take = [&](const std::string& path, const FileContents& contents) {
        budget.spend_text({path}, contents.bytes().size());
        files.push_back({path, std::string{contents.bytes()}, true});
    };
    std::multimap<std::string, std::string> instancers;
    const std::string inside = detail::real_path(folder);
    for (const std::string& path : candidates_in(folder)) {
        const FileContents contents = is_within(detail::real_path(path), inside)
                                          ? disk_files()->read(path)
                                          : FileContents::unreadable("it is a link that leaves the folder");
        if (!contents) {
            report.warn(Location{path}, "this file is left out: " + std::string{contents.reason()});
        } else if (may_hold_trees(path, contents.bytes())) {
            take(path, contents);
        } else if (path.ends_with(".tscn")) {
            for (const std::string& name : scenes_named_in(contents.bytes())) {
                instancers.emplace(name, path);
            }
        }
    }
    // A scene that instances another can change its tree.
    std::set<std::string> added;
    for (std::size_t next = 0; next != files.size();) {
        const auto [first, last] =
            instancers.equal_range(detail::from_native(detail::to_native(files[next++].path).filename()));
        for (auto each = first; each != last; ++each) {
            if (added.insert(each->second).second) {
                take(each->second, disk_files()->read(each->second));
            }
        }
    }
    // A game's folder has other JSON besides its trees.
    if (!std::ranges::all_of(files, [](const InputFile& file) { return syntax_of(file) == Syntax::Json; })) {
        std::erase_if(files, [](const InputFile& file) {
            return file.path.ends_with(".json") && file.bytes.find(R"("custom_nodes")") == std::string::npos;
        });
    }
    if (files.empty()) {
        throw Refusal{{folder},
                      "this folder holds no tree of Behavior3, BehaviorTree.CPP, LimboAI or Beehave"};
    }
    return files;
}

}  // namespace

bool is_within(std::string_view path, std::string_view folder) {
    return path.starts_with(folder) && (folder.ends_with('/') || path.substr(folder.size()).starts_with('/'));
}

Syntax syntax_of(const InputFile& file) {
    using namespace std::string_view_literals;
    const std::string_view bytes = file.bytes;
    const std::string_view start =
        bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n\0\xEF\xBB\xBF\xFF\xFE"sv), bytes.size()));
    const auto has_extension = [&](std::string_view extension) { return file.path.ends_with(extension); };
    if (start.starts_with("[gd_") || start.starts_with(';') ||
        std::ranges::any_of(std::array{".tres", ".tscn", ".res", ".scn"}, has_extension)) {
        return Syntax::Godot;
    }
    return start.starts_with('<') ? Syntax::Xml : Syntax::Json;
}

InputFiles read_inputs(const std::vector<std::string>& paths, Report& report) {
    InputFiles files;
    Budget budget;
    for (const std::string& path : paths) {
        if (std::error_code absent; fs::is_directory(detail::to_native(path), absent)) {
            std::ranges::move(files_in(path, budget, report), std::back_inserter(files));
        } else if (const FileContents contents = disk_files()->read(path)) {
            budget.spend_text({path}, contents.bytes().size());
            files.push_back({path, std::string{contents.bytes()}});
        } else {
            throw Refusal{{path}, "cannot read this file: " + std::string{contents.reason()}};
        }
    }
    std::set<std::string> seen;
    std::erase_if(files,
                  [&](const InputFile& file) { return !seen.insert(detail::real_path(file.path)).second; });
    return files;
}

}  // namespace graft::importer

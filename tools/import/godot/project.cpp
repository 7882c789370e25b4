#include "import/godot/project.hpp"

#include <algorithm>
#include <system_error>

#include "base/text.hpp"
#include "disk/disk_paths.hpp"
#include "language/source/paths.hpp"

namespace graft::importer::godot {

namespace {

namespace fs = std::filesystem;

/// The file itself may be a link into another project.
fs::path real_folder_of(const std::string& file) {
    std::error_code ignored;
    return detail::to_native(
        detail::real_path(detail::from_native(fs::absolute(detail::to_native(file), ignored).parent_path())));
}

/// Empty if it is in none.
fs::path project_above(const std::string& file) {
    for (fs::path folder = real_folder_of(file);; folder = folder.parent_path()) {
        if (std::error_code absent; fs::exists(folder / "project.godot", absent)) {
            return folder;
        }
        if (folder == folder.parent_path()) {
            return {};
        }
    }
}

}  // namespace

Project::Project(const InputFiles& inputs)
    : root_(project_above(inputs[0].path)), has_project_file_(!root_.empty()) {
    for (const InputFile& input : inputs) {
        if (project_above(input.path) != root_) {
            throw Refusal{{input.path},
                          "this file is of another Godot project than " + detail::in_quotes(inputs[0].path) +
                              "; import them one at a time"};
        }
    }
    root_ = has_project_file_ ? root_ : real_folder_of(inputs[0].path);
    real_root_ = detail::real_path(detail::from_native(root_));
    if (std::error_code ignored; detail::to_native(inputs[0].path).is_relative()) {
        root_ = fs::proximate(root_, ignored);
    }
}

std::string Project::locate(const std::string& written, const std::string& file) const {
    constexpr std::string_view scheme = "res://";
    const bool is_from_root = written.starts_with(scheme);
    if (written.find('\0') != std::string::npos ||
        (!is_from_root && detail::has_root(detail::normal_path(written)))) {
        return {};
    }
    const std::string path =
        is_from_root ? detail::tidy_path(detail::from_native(root_) + '/' + written.substr(scheme.size()))
                     : detail::tidy_path(detail::join_beside(file, written));
    return is_within(detail::real_path(path), real_root_) ? path : "";
}

const TextFile& Project::open(const InputFile& input) {
    const std::string identity = detail::real_path(input.path);
    if (!files_.contains(identity)) {
        budget.spend_text({input.path}, input.bytes.size());
        files_.emplace(identity, std::make_unique<TextFile>(input.path, input.bytes));
    }
    return *files_.at(identity);
}

const TextFile& Project::open(const Section& declaration) {
    const std::string written = declaration.text_field("path");
    std::string path = locate(written, declaration.file->path());
    const std::string uid = declaration.text_field("uid");
    if (std::error_code absent;
        !path.empty() && !uid.empty() && !fs::exists(detail::to_native(path), absent)) {
        const std::string moved = path_with_uid(uid);
        path = moved.empty() ? path : moved;
    }
    if (path.empty()) {
        throw Refusal{declaration.location(),
                      detail::in_quotes(written) + " is outside the project, so it is not read"};
    }
    if (const auto found = files_.find(detail::real_path(path)); found != files_.end()) {
        return *found->second;
    }
    const FileContents contents = disk_files()->read(path);
    if (!contents) {
        throw Refusal{
            declaration.location(),
            "cannot read " + detail::in_quotes(written) + ": " + std::string{contents.reason()} +
                (has_project_file_ ? "" : "; no project.godot above this file says where res:// is")};
    }
    return open(InputFile{path, std::string{contents.bytes()}});
}

std::string Project::path_with_uid(const std::string& uid) {
    if (!paths_by_uid_) {
        paths_by_uid_.emplace();
        for (const std::string_view extension : {".tres", ".tscn"}) {
            for (const std::string& written : files_of(extension)) {
                const std::string path = locate(written, "");
                const FileContents contents = path.empty() ? FileContents::of("") : disk_files()->read(path);
                const std::string_view header = contents.bytes().substr(0, contents.bytes().find(']'));
                const std::string_view rest = header.substr(std::min(header.find("uid://"), header.size()));
                paths_by_uid_->emplace(rest.substr(0, rest.find('"')), path);
            }
        }
    }
    const auto found = paths_by_uid_->find(uid);
    return found != paths_by_uid_->end() ? found->second : "";
}

const Section* Project::follow(Value reference, const Section& user) {
    const Section* const declaration = user.file->declaration_of(reference, user);
    return declaration != nullptr && declaration->tag == "ext_resource" ? &open(*declaration).main_resource()
                                                                        : declaration;
}

std::vector<std::string> Project::files_of(std::string_view extension) const {
    std::vector<std::string> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator entry{root_, error}, end;
         has_project_file_ && !error && entry != end; entry.increment(error)) {
        if (detail::from_native(entry->path().filename()).starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (entry->path().extension() == extension) {
            paths.push_back("res://" + detail::from_native(entry->path().lexically_relative(root_)));
        }
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace graft::importer::godot

#include <exception>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <graft/detail/access.hpp>
#include <graft/save.hpp>

#include "language/source/paths.hpp"
#include "world/save/whole_file.hpp"

namespace graft {

namespace {

SaveResult save_file_refusal(Error error, std::string message) {
    return detail::Access::make<SaveResult>(detail::SaveFacts{error, std::move(message)});
}

/// `work` gives the result's bytes, or throws.
template <class Work>
SaveResult try_on_save_file(std::string_view verb, const Work& work) {
    std::string reason;
    try {
        return detail::Access::make<SaveResult>(detail::SaveFacts{.bytes = work()});
    } catch (const std::system_error& error) {
        reason = error.code().message();
    } catch (const std::exception&) {
        reason = "it is too large for the memory that is left";
    }
    return save_file_refusal(Error::FileFailed, "cannot " + std::string{verb} + " the save: " + reason);
}

/// The file that a write to `path` reaches, which need not exist yet.
std::filesystem::path follow_links(std::filesystem::path path) {
    constexpr int most_links = 40;
    for (int links = 0; std::filesystem::is_symlink(path); ++links) {
        if (links == most_links) {
            throw std::system_error{std::make_error_code(std::errc::too_many_symbolic_link_levels)};
        }
        path = path.parent_path() / std::filesystem::read_symlink(path);
    }
    return path;
}

/// Refuses a folder, a device or a pipe, which a write would replace and a read could wait on for ever.
std::filesystem::path save_file_at(std::string_view path) {
    std::filesystem::path file = follow_links(std::filesystem::absolute(detail::to_native(path)));
    const std::filesystem::file_status status = std::filesystem::status(file);
    if (exists(status) && !is_regular_file(status)) {
        throw std::system_error{std::make_error_code(is_directory(status) ? std::errc::is_a_directory
                                                                          : std::errc::not_supported)};
    }
    return file;
}

}  // namespace

SaveResult write_save_file(std::string_view path, std::span<const std::byte> save) {
    if (save.empty()) {
        // The bytes of a save that was refused must not replace a good one.
        return save_file_refusal(Error::BadSave, "there is no save to write");
    }
    return try_on_save_file("write", [&] {
        detail::replace_whole_file(save_file_at(path), save);
        return std::vector<std::byte>{};
    });
}

SaveResult read_save_file(std::string_view path) {
    return try_on_save_file("read", [&] { return detail::read_whole_file(save_file_at(path)); });
}

}  // namespace graft

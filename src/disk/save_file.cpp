#include <exception>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include <graft/detail/access.hpp>
#include <graft/save.hpp>

#include "base/exceptions.hpp"
#include "disk/disk_paths.hpp"
#include "disk/whole_file.hpp"

namespace graft {

namespace {

SaveResult save_file_refusal(Error error, std::string message) {
    return detail::Access::make<SaveResult>(detail::SaveFacts{error, std::move(message)});
}

/// Follows links to the file that a write would reach, which need not exist yet. It refuses a folder, a
/// device or a pipe, which a write would replace and a read could wait on for ever.
std::error_code find_save_file(std::string_view path, std::filesystem::path& file) {
    constexpr int most_links = 40;
    std::error_code error;
    file = std::filesystem::absolute(detail::to_native(path), error);
    for (int links = 0; !error && links <= most_links; ++links) {
        const std::filesystem::file_status status = std::filesystem::symlink_status(file, error);
        if (status.type() == std::filesystem::file_type::not_found || is_regular_file(status)) {
            return {};
        }
        if (is_symlink(status)) {
            file = file.parent_path() / std::filesystem::read_symlink(file, error);
        } else if (!error) {
            error = std::make_error_code(is_directory(status) ? std::errc::is_a_directory
                                                              : std::errc::not_supported);
        }
    }
    return error ? error : std::make_error_code(std::errc::too_many_symbolic_link_levels);
}

/// `work(file, bytes)` may fill in the result's bytes.
template <class Work>
SaveResult use_save_file(std::string_view path, std::string_view verb, const Work& work) {
    std::string reason;
    GRAFT_TRY {
        detail::SaveFacts facts;
        std::filesystem::path file;
        std::error_code error = find_save_file(path, file);
        if (!error) {
            error = work(file, facts.bytes);
        }
        if (!error) {
            return detail::Access::make<SaveResult>(std::move(facts));
        }
        reason = error.message();
    }
    GRAFT_CATCH(const std::exception&) {
        reason = "it is too large for the memory that is left";
    }
    return save_file_refusal(Error::FileFailed, "cannot " + std::string{verb} + " the save: " + reason);
}

}  // namespace

SaveResult write_save_file(std::string_view path, std::span<const std::byte> save) {
    if (save.empty()) {
        // The bytes of a save that was refused must not replace a good one.
        return save_file_refusal(Error::BadSave, "there is no save to write");
    }
    return use_save_file(path, "write",
                         [&](const std::filesystem::path& file, std::vector<std::byte>& /*bytes*/) {
                             return detail::replace_whole_file(file, save);
                         });
}

SaveResult read_save_file(std::string_view path) {
    return use_save_file(path, "read", detail::read_whole_file);
}

}  // namespace graft

#include <cstdio>
#include <filesystem>
#include <system_error>

#include <graft/file_source.hpp>

#include "base/containers.hpp"
#include "base/limits.hpp"
#include "disk/disk_paths.hpp"
#include "disk/missing_file.hpp"
#include "disk/shared_file.hpp"
#include "language/source/document.hpp"
#include "language/source/paths.hpp"

namespace graft {

namespace {

class DiskFiles : public FileSource {
public:
    FileContents read(const std::string& path) override {
        const std::filesystem::path native = detail::to_native(path);
        std::error_code error;
        const auto status = std::filesystem::status(native, error);
        if (status.type() == std::filesystem::file_type::not_found || path.find('\0') != std::string::npos) {
            return FileContents::unreadable("no such file" + detail::advice_for_missing(native));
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
        const detail::SharedFile file = detail::open_shared(native);
        if (!file) {
            return FileContents::unreadable("it cannot be opened; check its permissions");
        }
        std::string bytes(static_cast<std::size_t>(size), '\0');
        bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
        return std::ferror(file.get()) == 0 ? FileContents::of(std::move(bytes))
                                            : FileContents::unreadable("reading it failed");
    }

    std::string resolve(const std::string& path) override { return detail::real_path(path); }
};

}  // namespace

std::shared_ptr<FileSource> disk_files() {
    return detail::make_accounted<DiskFiles>();
}

}  // namespace graft

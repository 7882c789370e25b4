#include <filesystem>
#include <fstream>
#include <system_error>

#include <graft/file_source.hpp>

#include "base/limits.hpp"
#include "source/document.hpp"
#include "source/paths.hpp"

namespace graft {

namespace {

class DiskFiles : public FileSource {
public:
    FileContents read(const std::string& path) override {
        const std::filesystem::path native = detail::to_native(path);
        std::error_code error;
        const auto status = std::filesystem::status(native, error);
        if (status.type() == std::filesystem::file_type::not_found || path.find('\0') != std::string::npos) {
            return FileContents::unreadable("no such file");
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

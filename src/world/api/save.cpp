#include <cerrno>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <fstream>
#include <system_error>

#if defined(_WIN32)
#include <io.h>
#else
#include <unistd.h>
#endif

#include <graft/save.hpp>

#include "language/source/paths.hpp"
#include "world/save/snapshot.hpp"

namespace graft {

namespace {

SaveResult refusal(Error error, std::string message) {
    return detail::Access::make<SaveResult>(detail::SaveFacts{error, std::move(message)});
}

std::error_code last_error() {
    return {errno, std::generic_category()};
}

/// Returns once the bytes are on the disk: otherwise a power cut after the rename could leave an empty file.
std::error_code write_through(const std::filesystem::path& path, std::span<const std::byte> bytes) {
#if defined(_WIN32)
    std::FILE* const file = _wfopen(path.c_str(), L"wb");
    const auto sync = [&] { return _commit(_fileno(file)); };
#else
    std::FILE* const file = std::fopen(path.c_str(), "wb");
    const auto sync = [&] { return fsync(fileno(file)); };
#endif
    if (file == nullptr) {
        return last_error();
    }
    const bool is_written =
        std::fwrite(bytes.data(), bytes.size(), 1, file) == 1 && std::fflush(file) == 0 && sync() == 0;
    const std::error_code error = is_written ? std::error_code{} : last_error();
    return std::fclose(file) == 0 || error ? error : last_error();
}

}  // namespace

SaveResult write_save_file(std::string_view path, std::span<const std::byte> save) {
    if (save.empty()) {
        // The bytes of a save that was refused must not replace a good one.
        return refusal(Error::BadSave, "there is no save to write");
    }
    const std::filesystem::path target = detail::to_native(path);
    const std::filesystem::path partial = std::filesystem::path{target} += ".partial";
    std::error_code error = write_through(partial, save);
    if (!error) {
        std::filesystem::rename(partial, target, error);
    }
    if (!error) {
        return detail::Access::make<SaveResult>(detail::SaveFacts{});
    }
    std::error_code ignored;
    std::filesystem::remove(partial, ignored);
    return refusal(Error::FileFailed, "cannot write the save: " + error.message());
}

SaveResult read_save_file(std::string_view path) {
    const std::filesystem::path source = detail::to_native(path);
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(source, error);
    if (error) {
        return refusal(Error::FileFailed, "cannot read the save: " + error.message());
    }
    std::vector<std::byte> bytes;
    try {
        bytes.resize(static_cast<std::size_t>(size));
    } catch (const std::exception&) {
        return refusal(Error::FileFailed, "cannot read the save: it is too large for the memory there is");
    }
    if (!std::ifstream{source, std::ios::binary}.read(reinterpret_cast<char*>(bytes.data()),
                                                      static_cast<std::streamsize>(size))) {
        return refusal(Error::FileFailed, "cannot read the save; check its permissions");
    }
    return detail::Access::make<SaveResult>(detail::SaveFacts{.bytes = std::move(bytes)});
}

Snapshot::Snapshot() : core_(std::make_unique<detail::SnapshotData>()) {}

// A snapshot that was moved from stays usable, as in a ring that is rotated.
Snapshot::Snapshot(Snapshot&& other) noexcept : Snapshot() {
    core_.swap(other.core_);
}

Snapshot& Snapshot::operator=(Snapshot&& other) noexcept {
    core_.swap(other.core_);
    return *this;
}

Snapshot::~Snapshot() = default;

std::size_t Snapshot::size() const noexcept {
    return core_->size();
}

}  // namespace graft

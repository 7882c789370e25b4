#ifndef _WIN32

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "disk/whole_file.hpp"

namespace graft::detail {

namespace {

/// macOS refuses a read or write of 2 GiB.
constexpr std::size_t largest_transfer = std::size_t{1} << 30U;

std::error_code from_errno(int code = errno) {
    return {code, std::generic_category()};
}

template <class Call>
auto despite_signals(const Call& call) {
    auto result = call();
    while (result < 0 && errno == EINTR) {
        result = call();
    }
    return result;
}

class FileDescriptor {
public:
    /// On failure it is false, and errno says why.
    FileDescriptor(const std::filesystem::path& path, int flags, mode_t mode = 0)
        : number_(despite_signals([&] { return open(path.c_str(), flags | O_CLOEXEC, mode); })) {}
    FileDescriptor(const FileDescriptor&) = delete;
    FileDescriptor& operator=(const FileDescriptor&) = delete;
    ~FileDescriptor() {
        if (*this) {
            close(number_);
        }
    }

    explicit operator bool() const { return number_ >= 0; }
    [[nodiscard]] int number() const { return number_; }

    /// Moves all of `bytes`, by read() or write().
    template <class Call, class Byte>
    [[nodiscard]] std::error_code transfer(const Call& call, std::span<Byte> bytes) const {
        while (!bytes.empty()) {
            const ssize_t count = despite_signals(
                [&] { return call(number_, bytes.data(), std::min(bytes.size(), largest_transfer)); });
            if (count <= 0) {
                return from_errno(count == 0 ? EIO : errno);
            }
            bytes = bytes.subspan(static_cast<std::size_t>(count));
        }
        return {};
    }

    [[nodiscard]] bool sync() const {
#ifdef F_FULLFSYNC
        // Apple's fsync() leaves the bytes in the drive's cache, but is all that some file systems have.
        if (fcntl(number_, F_FULLFSYNC) == 0) {
            return true;
        }
#endif
        return despite_signals([&] { return fsync(number_); }) == 0;
    }

private:
    int number_;
};

/// Gives what this user may give, and what the file system can hold.
void copy_owner_and_mode(const struct stat& from, const FileDescriptor& to) {
    [[maybe_unused]] const bool has_group = fchown(to.number(), from.st_uid, from.st_gid) == 0 ||
                                            fchown(to.number(), static_cast<uid_t>(-1), from.st_gid) == 0;
    fchmod(to.number(), from.st_mode & 07777U);
}

/// Puts a rename on the disk. Not every folder can be opened or synced, so only a failing disk counts.
std::error_code sync_folder(const std::filesystem::path& path) {
    const FileDescriptor folder{path, O_RDONLY | O_DIRECTORY};
    return folder && !folder.sync() && (errno == EIO || errno == ENOSPC) ? from_errno() : std::error_code{};
}

}  // namespace

std::error_code read_whole_file(const std::filesystem::path& file, std::vector<std::byte>& bytes) {
    // The size is that of the open file, since its name may pass to another at any time.
    const FileDescriptor source{file, O_RDONLY};
    struct stat facts{};
    if (!source || fstat(source.number(), &facts) != 0) {
        return from_errno();
    }
    bytes.resize(static_cast<std::size_t>(facts.st_size));
    return source.transfer(::read, std::span{bytes});
}

std::error_code replace_whole_file(const std::filesystem::path& file, std::span<const std::byte> bytes) {
    const std::filesystem::path folder = file.parent_path();
    struct stat old{};
    const bool replaces = stat(file.c_str(), &old) == 0;
    while (true) {
        const std::filesystem::path temporary = temporary_beside(file);
        // It is private until it has the old file's mode.
        const FileDescriptor target{temporary, O_WRONLY | O_CREAT | O_EXCL,
                                    replaces ? mode_t{0600} : mode_t{0666}};
        if (!target && errno == EEXIST) {
            continue;
        }
        if (!target) {
            return from_errno();
        }
        std::error_code error = target.transfer(::write, bytes);
        if (replaces) {
            copy_owner_and_mode(old, target);
        }
        if (!error && (!target.sync() || std::rename(temporary.c_str(), file.c_str()) != 0)) {
            error = from_errno();
        }
        if (error) {
            unlink(temporary.c_str());
            return error;
        }
        return sync_folder(folder);
    }
}

}  // namespace graft::detail

#endif

#ifdef _WIN32

#include <algorithm>
#include <system_error>

#include <windows.h>

#include "disk/whole_file.hpp"

namespace graft::detail {

namespace {

constexpr std::size_t largest_transfer = std::size_t{1} << 30U;

std::error_code last_error(DWORD code = GetLastError()) {
    return {static_cast<int>(code), std::system_category()};
}

/// A file is out of reach for a moment while another writer renames it, or a reader or a virus scanner has it
/// open. This tries for about a second.
template <class Call>
bool despite_other_users(const Call& call) {
    for (int attempt = 0; !call(); ++attempt) {
        const DWORD code = GetLastError();
        if (attempt == 100 || (code != ERROR_ACCESS_DENIED && code != ERROR_SHARING_VIOLATION)) {
            return false;
        }
        Sleep(10);
    }
    return true;
}

class FileHandle {
public:
    /// On failure it is false, and GetLastError() says why. No child process inherits it.
    FileHandle(const std::filesystem::path& path, DWORD access, DWORD creation) {
        despite_other_users([&] {
            handle_ =
                CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                            nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
            return handle_ != INVALID_HANDLE_VALUE;
        });
    }
    FileHandle(const FileHandle&) = delete;
    FileHandle& operator=(const FileHandle&) = delete;
    ~FileHandle() { close(); }

    explicit operator bool() const { return handle_ != INVALID_HANDLE_VALUE; }
    [[nodiscard]] HANDLE get() const { return handle_; }

    void close() {
        if (*this) {
            CloseHandle(handle_);
            handle_ = INVALID_HANDLE_VALUE;
        }
    }

    /// Moves all of `bytes`, by ReadFile() or WriteFile().
    template <class Call, class Byte>
    [[nodiscard]] std::error_code transfer(const Call& call, std::span<Byte> bytes) const {
        while (!bytes.empty()) {
            DWORD count = 0;
            const auto wanted = static_cast<DWORD>(std::min(bytes.size(), largest_transfer));
            if (!call(handle_, bytes.data(), wanted, &count, nullptr)) {
                return last_error();
            }
            if (count == 0) {
                return last_error(ERROR_HANDLE_EOF);
            }
            bytes = bytes.subspan(count);
        }
        return {};
    }

private:
    HANDLE handle_ = INVALID_HANDLE_VALUE;
};

}  // namespace

std::error_code read_whole_file(const std::filesystem::path& file, std::vector<std::byte>& bytes) {
    // The size is that of the open file, since its name may pass to another at any time.
    const FileHandle source{file, GENERIC_READ, OPEN_EXISTING};
    LARGE_INTEGER size{};
    if (!source || !GetFileSizeEx(source.get(), &size)) {
        return last_error();
    }
    bytes.resize(static_cast<std::size_t>(size.QuadPart));
    return source.transfer(ReadFile, std::span{bytes});
}

std::error_code replace_whole_file(const std::filesystem::path& file, std::span<const std::byte> bytes) {
    while (true) {
        const std::filesystem::path temporary = temporary_beside(file);
        FileHandle target{temporary, GENERIC_WRITE, CREATE_NEW};
        if (!target && GetLastError() == ERROR_FILE_EXISTS) {
            continue;
        }
        if (!target) {
            return last_error();
        }
        const auto rename = [&] {
            return MoveFileExW(temporary.c_str(), file.c_str(),
                               MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
        };
        std::error_code error = target.transfer(WriteFile, bytes);
        if (!error && !FlushFileBuffers(target.get())) {
            error = last_error();
        }
        target.close();
        if (!error && !despite_other_users(rename)) {
            error = last_error();
        }
        if (error) {
            DeleteFileW(temporary.c_str());
        }
        return error;
    }
}

}  // namespace graft::detail

#endif

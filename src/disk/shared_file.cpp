#include "disk/shared_file.hpp"

#include <cstdint>
#include <tuple>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

namespace graft::detail {

void CloseSharedFile::operator()(std::FILE* file) const {
    std::ignore = std::fclose(file);
}

SharedFile open_shared(const std::filesystem::path& path) {
#ifdef _WIN32
    // The C library cannot ask for FILE_SHARE_DELETE.
    const HANDLE handle =
        CreateFileW(path.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                    nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        return nullptr;
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_RDONLY | _O_NOINHERIT);
    if (descriptor == -1) {
        CloseHandle(handle);
        return nullptr;
    }
    SharedFile file{_fdopen(descriptor, "rb")};
    if (!file) {
        _close(descriptor);
    }
    return file;
#else
    return SharedFile{std::fopen(path.c_str(), "rbe")};
#endif
}

}  // namespace graft::detail

#pragma once

#include <string_view>

namespace graft::http {

/// A file that is part of the program. cmake/embed.cmake makes them.
struct File {
    /// From its folder, with forward slashes.
    std::string_view path;
    std::string_view bytes;
};

}  // namespace graft::http

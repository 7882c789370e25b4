// The files that an import starts from.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "import/report.hpp"

namespace graft::importer {

struct InputFile {
    std::string path;
    std::string bytes;
    /// It was found in a folder, so it may well hold no tree.
    bool was_found = false;
};

/// It is never empty.
using InputFiles = std::vector<InputFile>;

enum class Syntax : std::uint8_t { Json, Xml, Godot };

/// By its first characters, since these files go by many extensions.
[[nodiscard]] Syntax syntax_of(const InputFile& file);

/// Both are real paths.
[[nodiscard]] bool is_within(std::string_view path, std::string_view folder);

/// Each path that is no folder, and each file below a folder that looks as if it held trees or their types.
[[nodiscard]] InputFiles read_inputs(const std::vector<std::string>& paths, Report& report);

}  // namespace graft::importer

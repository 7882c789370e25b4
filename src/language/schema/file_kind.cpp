#include "language/schema/file_kind.hpp"

#include <array>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace graft::detail {

namespace {

struct KindOfFile {
    /// The field that only such a file has.
    std::string_view field;
    std::string_view name;
    std::string_view use;
};

/// In the order of FileKind.
constexpr std::array kinds_of_file{
    KindOfFile{"root", "a tree", "`graft check` takes those"},
    KindOfFile{"steps", "a scenario", "`graft test` and `graft run` take those"},
    KindOfFile{"nodes", "a list of node types", "--nodes takes those"}};

}  // namespace

bool check_format(JsonRef file, Problems& problems) {
    const JsonRef format = file.find("format");
    if (format.is_number() && format.number() >= 2) {
        problems.error(format.location(),
                       "format " + to_text(format.json()) +
                           " is too new: this release of Graft reads format 1; update Graft");
        return false;
    }
    return true;
}

bool check_kind(JsonRef file, FileKind wanted, Problems& problems) {
    const KindOfFile& expected = kinds_of_file.at(static_cast<std::size_t>(wanted));
    if (file.find(expected.field)) {
        return true;
    }
    // Other tools' trees have "nodes" too, but not as a list of types with a "kind".
    const JsonRef types = file.find("nodes");
    const bool lists_types = types.size() > 0 && (*types.begin()).find("kind");
    for (const KindOfFile& kind : kinds_of_file) {
        if (file.find(kind.field) && (kind.field != "nodes" || lists_types)) {
            problems.error(file.location(), "this file is " + std::string{kind.name} + ", not " +
                                                std::string{expected.name} + " with \"" +
                                                std::string{expected.field} + "\"; " + std::string{kind.use});
            return false;
        }
    }
    return true;
}

}  // namespace graft::detail

#include "language/source/paths.hpp"

#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

TEST_CASE("a path has one spelling on every platform") {
    const std::vector<std::pair<std::string, std::string>> table{
        {"", ""},
        {"./", "."},
        {"a/..", "."},
        {"a/b/..", "a/"},
        {"./a//b/./c.json", "a/b/c.json"},
        {R"(a\..\..\b\)", "../b/"},
        {"../../", "../.."},
        {"/../a", "/a"},
        {"///a", "/a"},
        {R"(C:\a\..\..\b)", "C:/b"},
        {R"(C:\\a)", "C:/a"},
        {R"(\\server\share\a\..\b)", "//server/share/b"},
        {R"(\\?\C:\a)", "//?/C:/a"},
        {"res://a/../../b", "res://b"},
        {"rom:/../a", "rom:/a"},
        {"caf\xE9/./a", "caf\xE9/a"}};
    for (const auto& row : table) {
        CAPTURE(row.first);
        CHECK(detail::normal_path(row.first) == row.second);
        CHECK(detail::normal_path(row.second) == row.second);
    }
}

TEST_CASE("a subtree's path starts at its caller's folder, unless it has a root") {
    CHECK(detail::path_beside("a.json", "b.json") == "b.json");
    CHECK(detail::path_beside("ai/a.json", R"(..\lib\b.json)") == "lib/b.json");
    CHECK(detail::path_beside("ai/a.json", ".") == "ai/");
    CHECK(detail::path_beside(R"(\\server\share\a.json)", "b.json") == "//server/share/b.json");
    CHECK(detail::path_beside("res://a.json", "b.json") == "res://b.json");
    CHECK(detail::path_beside("ai/a.json", "/b.json") == "/b.json");
    CHECK(detail::path_beside("ai/a.json", R"(D:\b.json)") == "D:/b.json");
}

TEST_CASE("a path that is not UTF-8 is refused like any other that leads nowhere") {
    const std::string path = "no-such-caf\xE9/a.json";
    World<> world{Registry<>{}};
    CHECK(contains(world.load(path).diagnostics().to_string(),
                   R"(no-such-caf\xe9/a.json:1:1: error: cannot read)"));
    CHECK_FALSE(static_cast<bool>(disk_files()->read(path)));
    CHECK(read_save_file(path).message().starts_with("cannot read the save"));
    CHECK(write_save_file(path, std::array{std::byte{1}}).message().starts_with("cannot write the save"));
}

}  // namespace
}  // namespace graft::testing

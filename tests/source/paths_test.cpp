#include "language/source/paths.hpp"

#include <array>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#ifndef _WIN32
#include <fcntl.h>
#endif

#include "disk/disk_paths.hpp"
#include "disk/shared_file.hpp"
#include "disk/wide_paths.hpp"
#include "support/rig.hpp"
#include "support/scratch_folder.hpp"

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
        CHECK(detail::tidy_path(row.first) == row.second);
        CHECK(detail::tidy_path(row.second) == row.second);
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

TEST_CASE("a Windows name survives conversion, even one that is not Unicode") {
    CHECK(detail::from_wide_path(u"Zoë/守衛/🌲") == "Zoë/守衛/🌲");
    CHECK((detail::to_wide_path("Zoë/守衛/🌲") == u"Zoë/守衛/🌲"));
    const std::array<char16_t, 8> units{u'a', 0x7FF, 0x800, 0xD800, 0xDBFF, 0xDC00, 0xDFFF, 0xFFFF};
    for (const char16_t first : units) {
        for (const char16_t second : units) {
            const std::u16string name{first, second};
            CHECK((detail::to_wide_path(detail::from_wide_path(name)) == name));
        }
    }
    CHECK((detail::to_wide_path("caf\xE9/a\xED\xA0") == u"caf<E9>/a<ED><A0>"));
}

TEST_CASE("the hint for a missing file names only what it may be a slip for") {
    const ScratchFolder folder;
    for (const char* name : {"ui", "trees", "sounds"}) {
        std::filesystem::create_directory(folder.native(name));
    }
    for (const char* name : {"bat.tree.json", "guard.tree.json", "petrel.tree.json", "boss.png",
                             "ui/a.tree.json", "trees/a.tree.json", "data"}) {
        folder.write(name, "");
    }
    const std::vector<std::pair<std::string, std::string>> table{
        {"gaurd.tree.json", R"(; did you mean "guard.tree.json"?)"},
        {"guard.tre.json", R"(; did you mean "guard.tree.json"?)"},
        {"guard.json", R"(; did you mean "guard.tree.json"?)"},
        {"tress/a.tree.json", R"(; did you mean "trees"?)"},
        {"cat.tree.json", ""},
        {"patrol.tree.json", ""},
        {"boss.json", ""},
        {"ai/a.tree.json", ""},
        {"sound/a.tree.json", ""},
        {"date/a.tree.json", ""},
        {"tree", ""}};
    for (const auto& row : table) {
        CAPTURE(row.first);
        CHECK(std::string{disk_files()->read(folder.path(row.first)).reason()} ==
              "no such file" + row.second);
    }
}

TEST_CASE("a file that is being read can be deleted, and no child process inherits it") {
    const ScratchFolder folder;
    folder.write("a", "x");
    const detail::SharedFile file = detail::open_shared(folder.native("a"));
    REQUIRE((file != nullptr));
#ifndef _WIN32
    CHECK((fcntl(fileno(file.get()), F_GETFD) & FD_CLOEXEC) != 0);
#endif
    CHECK(std::filesystem::remove(folder.native("a")));
    CHECK(std::fgetc(file.get()) == 'x');
}

}  // namespace
}  // namespace graft::testing

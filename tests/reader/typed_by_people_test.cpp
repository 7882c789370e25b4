// Slips that come with pasting, with input methods and with other programs' ways of saving.
#include "source/marked_files.hpp"

namespace graft::testing {

namespace {

constexpr std::string_view asian_keys = R"("弹药": {"type": "int"}, "속도": {"type": "float"})";

std::string checking(const std::string& expression) {
    return R"({"type": "Check", "params": {"expr": ")" + expression + "\"}}";
}

}  // namespace

TEST_CASE("a slip in a Chinese or Korean name counts by characters") {
    const std::string decomposed = "\xE1\x84\x89\xE1\x85\xA9\xE1\x86\xA8\xE1\x84\x83\xE1\x85\xA9";
    check_roots(
        {{checking("@弹约 > 0"), {R"(did you mean "弹药")"}},
         {checking("@药弹 > 0"), {R"(did you mean "弹药")"}},
         {checking("@강 > 0"), {"declare it"}},
         {checking('@' + decomposed + " > 0"), {R"(did you mean "속도"? One of the two has invisible)"}}},
        asian_keys);
}

TEST_CASE("full-width and invisible characters are named") {
    check_roots({{checking("@弹药＞0"), {"full-width"}},
                 {checking("弹药 @＞ 0"), {"full-width"}},
                 {checking("@（弹药 > 0）"), {"full-width"}},
                 {checking("弹药 > @0\xE3\x80\x80&& true"), {"not a plain one"}},
                 {R"({"type": @"Ｗａｌｋ"})", {R"(did you mean "Walk"?)"}},
                 {"{\"type\": @\"Run\xE2\x80\x8B\xE2\x80\x8B\"}", {"invisible"}},
                 {R"({"type": @「Walk」})", {"straight double quotes"}},
                 {R"({"type": "Walk", "editor": @–1})", {"plain minus"}}},
                asian_keys);
}

TEST_CASE("every trailing comma is reported at once") {
    check_files({{R"({"editor": [[1@,], "\",]", /* ,} */ {"a": 1@, /**/}], "root": {"type": "Walk"}@, })",
                  {"trailing comma", "trailing comma", "trailing comma"}}});
}

TEST_CASE("a file of another kind gets one message that names it") {
    check_files({{"@version https://git-lfs.github.com/spec/v1\noid sha256:00\n", {"Git LFS"}},
                 {R"({@\rtf1\ansi {"root": {}}})", {"rich text"}},
                 {"{\"root\": {\"type\": \"Walk\"}}\r\n@\x1A", {"Ctrl+Z"}},
                 {R"(@{"tree": "a", "dt": 1, "steps": []})", {"this file is a scenario"}},
                 {R"(@{"nodes": [{"name": "A", "kind": "action"}]})", {"a list of node types"}}});
}

TEST_CASE("an unknown key type names the known ones, and the likely one") {
    const auto typed = [](const std::string& type) {
        return tree_of(R"({"type": "Walk"})", R"("k": {"type": @")" + type + "\"}");
    };
    check_files({{typed("Weapon"),
                  {R"("entity" or "tree", or one of those with [] for a list; a game registers its own)"}},
                 {typed("Weapon"), {"graft.nodes.json"}},
                 {typed("Boolean"), {R"(did you mean "bool")"}},
                 {typed("double"), {R"(did you mean "float")"}},
                 {typed("Int"), {"letter case matters"}}});
}

}  // namespace graft::testing

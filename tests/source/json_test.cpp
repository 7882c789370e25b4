#include "source/marked_files.hpp"

namespace graft::testing {

namespace {

/// A valid file, but for what `value` holds.
std::string with_editor(const std::string& value) {
    return R"({"root": {"type": "Act"}, "editor": )" + value + '}';
}

}  // namespace

TEST_CASE("a position counts lines and characters, whatever comes before it") {
    const Lines stray{R"(has no field "x")"};
    check_files({
        {"{\n  \"root\": {\"type\": \"Act\"},\n  @\"x\": 1\n}", stray},
        {"{\r\n\t\"root\": {\"type\": \"Act\"},\r\n\t@\"x\": 1\r\n}\r\n", stray},
        {"// \"a\": {\n{/* , \n : */\"root\"/**/:/***/{\"type\": \"Act\"}// ,\n,/* é */@\"x\": 1}//", stray},
        {R"({"comment": "é 弾 😀 // \" \u00e9 \ud83d\ude00", "root": {"type": "Act"}, @"x": 1})", stray},
        {R"({"editor": [0,-1.5e3 ,true,null,[],{},7], "format":1,@"x":1, "root": {"type": "Act"}})", stray},
        {R"({"comment": ")" + repeated("弾", 500) + R"(", "root": {"type": "Act"}, @"x": 1})", stray},
        {R"({"root": {"type": "Act"}, "comment" /* : */ : /* 1 */ @2})", {"must be text"}},
    });
}

TEST_CASE("a byte-order mark takes no column, and a lone carriage return ends a line") {
    CHECK(diagnostics_of("\xEF\xBB\xBF{\"root\": 1}").starts_with("main.tree.json:1:10: error: "));
    CHECK(diagnostics_of("{\r\"root\":\r 1}").starts_with("main.tree.json:3:2: error: "));
}

TEST_CASE("a syntax error names its cause at the place to fix") {
    check_files({
        {"@", {"the file is empty"}},
        {"@ // nothing yet\n", {"the file is empty"}},
        {"{\"root\":\n{\"type\": \"Act\"@\n", {R"(the "{" of line 2 is never closed)"}},
        {R"({"root": {"type": "Act"}}@})", {"text after the end"}},
        {"@}", {"nothing to close"}},
        {"@<root/>", {"XML"}},
        {"@```json\n{}\n```", {"Markdown"}},
        {"{\n@<<<<<<< HEAD\n}", {"merge conflict"}},
        {std::string{"@\xFF\xFE{\0}\0", 7}, {"UTF-8"}},
        {with_editor("1") + std::string{"@\0junk", 6}, {"NUL"}},
        {with_editor("\"caf\xE9@ \""), {"not UTF-8"}},
        {with_editor("[1@, ]"), {"trailing comma"}},
        {with_editor("{\"a\": 1@, // last\n}"), {"trailing comma"}},
        {with_editor("[1,@,2]"), {"a comma too many"}},
        {with_editor("{\"a\": 1@\n\"b\": 2}"), {"a comma is missing"}},
        {with_editor(R"([{}@ {}])"), {"a comma is missing"}},
        {with_editor(R"(["a"@"b"])"), {"a comma is missing"}},
        {with_editor(R"({"a": 1@;})"), {"semicolon"}},
        {with_editor(R"({"a" @1})"), {"a colon is missing"}},
        {with_editor(R"({"a": @})"), {"has no value"}},
        {with_editor(R"({"a": "b"@: 1})"), {"a colon after a value"}},
        {with_editor(R"(["a"@: 1])"), {"a field inside a list"}},
        {with_editor(R"({"a": 1, @{}})"), {"a field's name is expected"}},
        {with_editor(R"({@a: 1})"), {"needs double quotes"}},
        {with_editor(R"({"a": 1@])"), {R"("]" does not match the "{" of line 1)"}},
        {with_editor("@idle"), {"text needs double quotes"}},
        {with_editor("@'idle'"), {"a single quote"}},
        {with_editor("@“idle”"), {"a curly quote"}},
        {with_editor("[1@，2]"), {"full-width"}},
        {with_editor("@\xC2\xA0[]"), {"invisible"}},
        {with_editor("@True"), {"true in lower case"}},
        {with_editor("@\"idle\n"), {"no closing quote"}},
        {with_editor(R"("mood == @"idle"")"), {"ends the text too early"}},
        {with_editor("\"a@\tb\""), {"a tab"}},
        {with_editor(R"("ai\@guard")"), {"a backslash"}},
        {with_editor(R"("\ud83d@ ")"), {"half of a character"}},
        {with_editor(R"({"a": 0@,5})"), {"a comma inside a number"}},
        {with_editor("1.5@f"), {"in a number"}},
        {with_editor("0@7"), {"in a number"}},
        {with_editor("@.5"), {"not a JSON number"}},
        {with_editor("@NaN"), {"not a JSON number"}},
        {with_editor("@1e999"), {"too large"}},
        {with_editor("1 @/* open"), {"never closed"}},
        {with_editor("1 @/ note"), {"a comment starts with //"}},
        {with_editor("1 @# note"), {"a comment starts with //"}},
    });
}

TEST_CASE("a duplicate field is an error, and the rest of the file is still checked") {
    check_files({
        {R"({"root": {"type": "Act", @"type": "Run"}})", {R"(duplicate field "type")"}},
        {R"({"root": {"type": "Act", @"\u0074ype": "Run"}})", {R"(duplicate field "type")"}},
        {R"({"editor": [], @"editor": [{"a": [1, 2]}, 3], "root": {"type": @"Nope"}})",
         {"duplicate", "unknown node type"}},
        {with_editor(R"([{"a": 1}, {"a": 2}])"), {}},
    });
}

TEST_CASE("a file's own text cannot break a message's line") {
    const LoadResult loaded = Rig{}.load(R"({"root": {"type": "a\nb\u001b)" + repeated("弾", 100) + R"("}})");
    REQUIRE(loaded.diagnostics().size() == 1);
    CHECK(contains(loaded.diagnostics()[0].message(), R"("a\nb\x1b)" + repeated("弾", 25) + "...\""));
}

TEST_CASE("a file may have 16 MiB, and JSON nested 1,024 deep") {
    const std::string small = with_editor("0");
    const std::string largest = small + std::string((std::size_t{16} << 20U) - small.size(), ' ');
    CHECK(diagnostics_of(largest).empty());
    CHECK(contains(diagnostics_of(largest + ' '), "16 MiB"));
    check_files({
        {with_editor(repeated("[", 1023) + repeated("]", 1023)), {}},
        {with_editor(repeated("[", 1023) + "@[" + repeated("]", 1024)), {"1,024"}},
        {repeated("[", 1024) + '@' + repeated("[", 100'000), {"1,024"}},
    });
}

}  // namespace graft::testing

#include <sstream>

#include "source/marked_files.hpp"

namespace graft::testing {

namespace {

std::string written(const Diagnostics& diagnostics, bool has_color = false) {
    std::ostringstream stream;
    if (has_color) {
        stream << color_diagnostics;
    }
    stream << diagnostics;
    return stream.str();
}

/// The error of a file whose root has `before` ahead of an unknown field, and `after` behind it.
Diagnostic stray_between(const std::string& before, const std::string& after = "") {
    const LoadResult loaded =
        Rig{}.load(R"({"root": {"type": "Walk",)" + before + R"("zzz": 1)" + after + "}}");
    REQUIRE(loaded.diagnostics().size() == 1);
    return loaded.diagnostics()[0];
}

}  // namespace

TEST_CASE("a diagnostic shows its line, a caret and the chain of subtrees") {
    Rig rig;
    rig.files->write("ai/mid", "{\"root\":\n {\"type\": \"SubTree\", \"tree\": \"end\"}}");
    rig.files->write("ai/end", "{\r\n\t\"root\": {\"type\": \"Wlak\"}\r\n}\r\n");
    const LoadResult loaded = rig.load(R"({"root": {"type": "SubTree", "tree": "ai/mid"}})");
    CHECK(written(loaded.diagnostics()) ==
          R"(ai/end:2:19: error: unknown node type "Wlak"; did you mean "Walk"?
    2 |     "root": {"type": "Wlak"}
      |                      ^
      = used as a subtree at ai/mid:2:30
      = used as a subtree at main.tree.json:1:38
)");
    CHECK(loaded.diagnostics().to_string() ==
          "ai/end:2:19: error: unknown node type \"Wlak\"; did you mean \"Walk\"?\n");
    CHECK(written(loaded.diagnostics(), true)
              .starts_with("\x1b[1mai/end:2:19:\x1b[0m \x1b[1;31merror:\x1b[0m unknown"));
}

TEST_CASE("the caret allows for wide, combining and escaped characters") {
    const auto caret_after = [](const std::string& comment) {
        return stray_between("\n/*" + comment + "*/").caret() - 4;
    };
    CHECK(caret_after("ab") == 2);
    CHECK(caret_after("巡逻，순찰") == 10);
    CHECK(caret_after("\xE1\x84\x92\xE1\x85\xA1\xE1\x86\xAB") ==
          2);  // One Korean syllable, as macOS stores it.
    CHECK(caret_after("e\xCC\x81") == 1);
    CHECK(caret_after("\xF0\x9F\x98\x80") == 2);
    CHECK(caret_after("\x1b") == 4);
    CHECK(stray_between("\r").caret() == 0);
    for (std::size_t length = 0; length < 30; ++length) {
        CHECK(caret_after(repeated("巡", length)) == 2 * length);
    }
}

TEST_CASE("a long line is cut around the caret, between characters") {
    for (std::size_t length = 0; length < 130; ++length) {
        const Diagnostic error = stray_between(std::string(length, ' '), std::string(length, ' '));
        CHECK(error.source_line().size() <= 110);
        CHECK(error.source_line().substr(error.caret(), 5) == R"("zzz")");
    }
    const std::string wide = "/*" + repeated("巡", 5000) + "*/";
    const Diagnostic error = stray_between(wide, wide);
    CHECK(error.source_line() == "..." + repeated("巡", 23) + R"(*/"zzz": 1/*)" + repeated("巡", 7) + "...");
    CHECK(error.caret() == 3 + 46 + 2);
}

TEST_CASE("a file's text cannot drive the terminal, or pass for another diagnostic") {
    const Diagnostic error = stray_between("\n/* \x1b[2J \xC2\x9B \xE2\x80\xAE\xE2\x80\xAC \xFF */");
    CHECK(error.source_line() == R"(/* \x1b[2J \u009b \u202e\u202c \xff */"zzz": 1}})");

    const std::string text =
        (std::ostringstream{} << stray_between("/* a:1:1: error: b:2:2: warning: */")).str();
    CHECK(text.find(": error:") == text.rfind(": error:"));
    CHECK_FALSE(contains(text, ": warning:"));
}

TEST_CASE("a file with no line to show gives the first line alone") {
    for (const std::string& text : {std::string{}, std::string{"{\0\"\0", 4}}) {
        const Diagnostics diagnostics = Rig{}.load(text).diagnostics();
        CHECK(diagnostics.has_errors());
        CHECK(written(diagnostics) == diagnostics.to_string());
    }
}

}  // namespace graft::testing

// A broken tree holds back only the edits that depend on it.
#include <string>

#include <graft/outline.hpp>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

/// The trees a, b and c, each with an agent.
struct ThreeTrees {
    /// `node` is an action's type, or a file that is named in lower case.
    void write(const std::string& path, const std::string& node, const std::string& alarm = "") const {
        const bool is_file = node.front() >= 'a';
        rig.files->write(
            path,
            (alarm.empty() ? "{" : R"({"globals": {"alarm": {"type": "int", "default": )" + alarm + "}}, ") +
                (is_file ? R"("root": {"type": "SubTree", "tree": ")" : R"("root": {"type": ")") + node +
                "\"}}");
    }
    void start() {
        for (const char* path : {"a", "b", "c"}) {
            const LoadResult tree = rig.world().load(path);
            REQUIRE(static_cast<bool>(tree));
            rig.world().spawn(*tree, {});
        }
        rig.tick();
    }
    /// What the agents do after a reload.
    std::string reload() {
        report = rig.world().reload();
        rig.tick();
        return rig.tick();
    }

    ThreeTrees() {
        for (const char* path : {"a", "b", "c", "s", "t"}) {
            write(path, "Run");
        }
    }

    Rig rig;
    ReloadReport report;
};

TEST_CASE_FIXTURE(ThreeTrees, "a broken tree does not block one that shares no changed file with it") {
    write("a", "s");
    write("b", "s");
    start();
    write("a", "Typo");
    write("b", "Walk");
    CHECK(reload() == "Run Walk Run");
    CHECK_FALSE(static_cast<bool>(report));
    CHECK(report.files() == Lines{"a", "b"});
    CHECK(report.applied_files() == Lines{"b"});
    CHECK(report.refused_files() == Lines{"a"});
    CHECK(report.summary() == "refused the edit of a; reloaded b; halted Run x1");
    CHECK(contains(report.diagnostics().to_string(), R"(a:1:19: error: unknown node type "Typo")"));
    CHECK(rig.world().outline(*rig.world().load("a"))[1].type() == "Run");
    CHECK(rig.world().outline(*rig.world().load("b"))[0].type() == "Walk");
    CHECK(rig.world().load("b").diagnostics().empty());

    CHECK(static_cast<bool>(rig.world().load_text("c", tree_of(R"({"type": "Act"})"))));
    CHECK_FALSE(static_cast<bool>(rig.world().load_text("c", "{")));
    CHECK(static_cast<bool>(rig.world().load_text("c", tree_of(R"({"type": "Walk"})"))));
    write("a", "Act");
    CHECK(reload() == "Act Walk Walk");
    CHECK(report.outcome() == ReloadOutcome::Applied);
    CHECK(report.applied_files() == Lines{"a"});
}

TEST_CASE_FIXTURE(ThreeTrees, "a refusal passes along changed files") {
    write("a", "s");
    rig.files->write("b", tree_of(R"({"type": "Sequence", "children": [
        {"type": "SubTree", "tree": "s"}, {"type": "SubTree", "tree": "t"}]})"));
    write("c", "t");
    start();
    write("a", "Typo");
    write("t", "Walk");
    SUBCASE("and stops at one that has not changed") {
        CHECK(reload() == "Run Run Walk");
    }
    SUBCASE("from tree to tree") {
        write("s", "Walk");
        CHECK(reload() == "Run Run Run");
        CHECK(report.refused_files() == Lines{"a", "s", "t"});
        write("a", "s");
        CHECK(reload() == "Walk Walk Walk");
    }
}

TEST_CASE_FIXTURE(ThreeTrees, "a tree cannot begin to use a changed file that a broken tree holds back") {
    write("a", "s");
    start();
    write("a", "Typo");
    write("s", "Walk");
    write("b", "s");
    write("c", "Act");
    CHECK(reload() == "Run Run Act");
    CHECK(report.refused_files() == Lines{"a", "b", "s"});
}

TEST_CASE_FIXTURE(ThreeTrees, "trees that must agree on a global wait for each other") {
    write("a", "Run", "1");
    write("b", "Run", "1");
    start();
    write("c", "Act");
    SUBCASE("if they change it") {
        write("a", "Typo", "2");
        write("b", "Walk", "2");
        CHECK(reload() == "Run Run Act");
        write("a", "Walk", "2");
        CHECK(reload() == "Walk Walk Act");
    }
    SUBCASE("but not if they leave it") {
        write("a", "Typo", "1");
        write("b", "Walk", "1");
        CHECK(reload() == "Run Walk Act");
    }
    SUBCASE("and of two that disagree, the one that changed it is refused") {
        write("a", "Walk", "2");
        write("b", "Walk", "1");
        CHECK(reload() == "Run Walk Act");
        CHECK(contains(report.diagnostics().to_string(), "all files must agree"));
    }
    SUBCASE("and can change it together while another is broken") {
        write("a", "Walk", "2");
        write("b", "Walk", "2");
        write("c", "Typo");
        CHECK(reload() == "Walk Walk Run");
    }
}

}  // namespace
}  // namespace graft::testing

// Working directories, links, and two paths to one file.
#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <thread>

#include <graft/outline.hpp>

#include "support/rig.hpp"
#include "support/scratch_folder.hpp"

namespace graft::testing {
namespace {

/// A rig that reads the disk, in a working directory of its own.
struct GameOnDisk {
    GameOnDisk() {
        rig.options.files = nullptr;
        rig.options.poll_interval = std::chrono::milliseconds{1};
        rig.options.on_reload = [this](const ReloadReport& report) { last_reload = report; };
        enter("");
    }
    GameOnDisk(const GameOnDisk&) = delete;
    GameOnDisk& operator=(const GameOnDisk&) = delete;
    ~GameOnDisk() { std::filesystem::current_path(before); }

    static std::string doing(const std::string& action) { return tree_of(R"({"type": ")" + action + "\"}"); }
    static std::string calling(const std::string& path) {
        return tree_of(R"({"type": "SubTree", "tree": ")" + path + "\"}");
    }

    void enter(std::string_view name) const {
        std::filesystem::create_directories(folder.native(name));
        std::filesystem::current_path(folder.native(name));
    }
    void write(std::string_view name, std::string_view text) const {
        std::filesystem::create_directories(folder.native(name).parent_path());
        folder.write(name, text);
    }
    void link(std::string_view name, const std::string& target) const {
        std::filesystem::create_directories(folder.native(name).parent_path());
        std::filesystem::create_symlink(target, folder.native("new link"));
        std::filesystem::rename(folder.native("new link"), folder.native(name));
    }
    TreeId load(const std::string& path) {
        const LoadResult tree = rig.world().load(path);
        REQUIRE_MESSAGE(static_cast<bool>(tree), tree.diagnostics().to_string());
        return *tree;
    }
    void spawn(const std::string& path) { rig.world().spawn(load(path), {}); }

    /// The trace of the first tick after the edits are applied.
    std::string reload() {
        last_reload = {};
        if (!rig.options.hot_reload) {
            CHECK(rig.world().reload().outcome() == ReloadOutcome::Applied);
        }
        std::string trace = rig.tick();
        const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds{60};
        while (rig.options.hot_reload && last_reload.outcome() != ReloadOutcome::Applied &&
               std::chrono::steady_clock::now() < give_up) {
            std::this_thread::yield();
            trace = rig.tick();
        }
        return trace;
    }

    std::filesystem::path before = std::filesystem::current_path();
    ScratchFolder folder;
    ReloadReport last_reload;
    Rig rig;
};

TEST_CASE_FIXTURE(GameOnDisk, "reloading goes on after the game changes its working directory") {
    SUBCASE("on request") {}
    SUBCASE("by polling") {
        rig.options.hot_reload = true;
    }
    write("ai/guard.json", doing("Run"));
    write("ai/new.json", doing("Walk"));
    write("shots/ai/new.json", doing("Act"));
    spawn("ai/guard.json");
    rig.tick();
    enter("shots");
    write("ai/guard.json", calling("new.json"));
    CHECK(reload() == "-Run +Walk");
    CHECK(last_reload.files() == Lines{"ai/guard.json"});
    CHECK(rig.world().outline(load("ai/guard.json"))[1].location().file == "ai/new.json");

    const SaveResult save = rig.world().save();
    const std::string_view bytes{reinterpret_cast<const char*>(save.bytes().data()), save.bytes().size()};
    CHECK(contains(bytes, "ai/new.json"));
    CHECK_FALSE(contains(bytes, "graft Zo"));
}

TEST_CASE_FIXTURE(GameOnDisk, "a path starts at the working directory of its own load") {
    write("one/a.json", calling("sub.json"));
    write("one/sub.json", doing("Run"));
    write("two/b.json", calling("sub.json"));
    write("two/sub.json", doing("Walk"));
    CHECK_FALSE(static_cast<bool>(rig.world().load("a.json")));
    enter("one");
    spawn("a.json");
    enter("two");
    spawn("b.json");
    CHECK(rig.tick() == "+Run +Walk");
}

TEST_CASE_FIXTURE(GameOnDisk, "a relative and an absolute path to one file give one tree") {
    write("ai/guard.json", calling("sub.json"));
    write("ai/sub.json", doing("Run"));
    const TreeId tree = load("ai/guard.json");
    CHECK((load(folder.path("ai/guard.json")) == tree));
    CHECK((load("nowhere/../ai/guard.json") == tree));
    CHECK(rig.world().path(tree) == "ai/guard.json");

    rig.world().spawn(tree, {});
    CHECK(static_cast<bool>(rig.world().load_text(folder.path("ai/sub.json"), doing("Walk"))));
    CHECK(rig.tick() == "+Walk");
    CHECK(rig.world().reload().outcome() == ReloadOutcome::Unchanged);
    CHECK((*rig.world().load_text(folder.path("ai/guard.json"), doing("Act")) == tree));
    CHECK(rig.tick() == "-Walk Act");
}

TEST_CASE_FIXTURE(GameOnDisk, "a text stands in for its file under any path, and from any directory") {
    REQUIRE(static_cast<bool>(rig.world().load_text("made.json", doing("Run"))));
    write("a.json", calling("made.json"));
    write("b/b.json", calling("made.json"));
    spawn(folder.path("a.json"));
    enter("b");
    spawn("b.json");
    CHECK(rig.tick() == "+Run +Run");
}

#ifndef _WIN32

TEST_CASE_FIXTURE(GameOnDisk, "a subtree that two trees reach by two paths is one file") {
    write("ai/sub.json", doing("Run"));
    link("also", "ai");
    write("a.json", calling("ai/sub.json"));
    write("b.json", calling("also/sub.json"));
    spawn("a.json");
    write("ai/sub.json", doing("Walk"));
    spawn("b.json");
    CHECK(rig.tick() == "+Run +Run");
    CHECK((load("ai/sub.json") == load("also/sub.json")));

    write("b.json", "{");
    CHECK(rig.world().reload().applied_files().empty());
    write("b.json", calling("also/sub.json"));
    CHECK(reload() == "-Run -Run +Walk +Walk");
    CHECK(last_reload.files().size() == 1);
}

TEST_CASE_FIXTURE(GameOnDisk, "two dots after a link lead where the system says") {
    write("pack/ai/guard.json", calling("../common/attack.json"));
    write("pack/common/attack.json", doing("Run"));
    write("game/common/attack.json", doing("Walk"));
    link("game/ai", "../pack/ai");
    spawn("game/ai/guard.json");
    spawn("game/ai/../common/attack.json");
    spawn("game/common/attack.json");
    CHECK(rig.tick() == "+Run +Run +Walk");
    CHECK(rig.world().path(load("pack/common/attack.json")) == "game/ai/../common/attack.json");
}

TEST_CASE_FIXTURE(GameOnDisk, "links to one text in two folders keep the subtrees beside each") {
    write("guard.json", calling("attack.json"));
    write("one/attack.json", doing("Run"));
    write("two/attack.json", doing("Walk"));
    link("one/guard.json", "../guard.json");
    link("two/guard.json", "../guard.json");
    spawn("one/guard.json");
    spawn("two/guard.json");
    CHECK(rig.tick() == "+Run +Walk");
}

TEST_CASE_FIXTURE(GameOnDisk, "a link that is retargeted reloads its users, and no others") {
    SUBCASE("on request") {}
    SUBCASE("by polling") {
        rig.options.hot_reload = true;
    }
    write("v1/sub.json", doing("Run"));
    write("v2/sub.json", doing("Walk"));
    link("current", "v1");
    write("fixed.json", calling("v1/sub.json"));
    spawn("fixed.json");
    spawn("current/sub.json");
    rig.tick();
    link("current", "v2");
    CHECK(reload() == "-Run Run +Walk");
    CHECK((load("v2/sub.json") == load("current/sub.json")));
    CHECK((load("v1/sub.json") != load("current/sub.json")));
}

TEST_CASE_FIXTURE(GameOnDisk, "a file that reaches itself through a link is a cycle") {
    write("a.json", calling("here/a.json"));
    link("here", ".");
    CHECK(contains(rig.world().load("a.json").diagnostics().to_string(),
                   "reaches itself: a.json -> here/a.json"));
}

#endif

TEST_CASE("a game's own source gets tidied paths") {
    Rig rig;
    rig.files->write("ai/a.json", GameOnDisk::calling("x/../../common/./b.json"));
    rig.files->write("common/b.json", GameOnDisk::doing("Run"));
    const LoadResult tree = rig.world().load(R"(.\ai\old\..\a.json)");
    REQUIRE(tree.diagnostics().to_string() == "");
    CHECK(rig.world().path(*tree) == "ai/a.json");
}

}  // namespace
}  // namespace graft::testing

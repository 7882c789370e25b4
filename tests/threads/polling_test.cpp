#include <chrono>
#include <thread>

#include "support/rig.hpp"
#include "support/scratch_folder.hpp"

namespace graft::testing {

namespace {

/// Returns the last tick's trace.
std::string tick_until(Rig& rig, const std::function<bool()>& is_done) {
    std::string trace;
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::seconds{60};
    while (!is_done() && std::chrono::steady_clock::now() < give_up) {
        trace = rig.tick();
        std::this_thread::yield();
    }
    return trace;
}

}  // namespace

TEST_CASE("the poller's edits apply at the start of a tick, on the game's thread") {
    Rig rig;
    std::optional<std::thread::id> reloaded_on;
    rig.options.hot_reload = true;
    rig.options.poll_interval = std::chrono::milliseconds{1};
    rig.options.on_reload = [&](const ReloadReport& /*report*/) { reloaded_on = std::this_thread::get_id(); };
    rig.start(tree_of(R"({"type": "Run"})"));
    CHECK(rig.tick() == "+Run");

    rig.files->write("main.tree.json", tree_of(R"({"type": "Walk"})"));
    CHECK(tick_until(rig, [&] { return reloaded_on.has_value(); }) == "-Run +Walk");
    CHECK((reloaded_on == std::this_thread::get_id()));
}

TEST_CASE("an edit of many trees compiles over several ticks, and applies to all of them together") {
    Rig rig;
    int reloads = 0;
    int compiled = 0;
    struct Counted {
        int* copies;
        explicit Counted(int& count) : copies(&count) {}
        Counted(const Counted& other) : copies(other.copies) { ++*copies; }
        Counted& operator=(const Counted&) = delete;
        ~Counted() = default;
        static void tick() {}
    };
    rig.registry.action<Counted>("Counted", Counted{compiled});
    rig.options.hot_reload = true;
    rig.options.poll_interval = std::chrono::milliseconds{1};
    rig.options.on_reload = [&](const ReloadReport& /*report*/) { ++reloads; };
    rig.files->write("sub", tree_of(R"({"type": "Run"})"));
    std::string steps;
    for (int index = 0; index < 300; ++index) {
        steps += R"({"type": "Counted"}, )";
    }
    for (const char* const path : {"a", "b", "c", "d", "e"}) {
        rig.files->write(path, tree_of(R"({"type": "MemSequence", "children": [)" + steps +
                                       R"({"type": "SubTree", "tree": "sub"}]})"));
        rig.world().spawn(*rig.world().load(path), EntityId{1});
    }
    rig.tick();

    compiled = 0;
    rig.files->write("sub", tree_of(R"({"type": "Walk"})"));
    CHECK(tick_until(rig, [&] { return compiled > 0; }) == "Run Run Run Run Run");
    CHECK(compiled < 5 * 300);
    SUBCASE("by itself") {}
    SUBCASE("at once, if the game loads a tree meanwhile") {
        CHECK(static_cast<bool>(rig.load(tree_of(R"({"type": "Act"})"))));
    }
    CHECK(tick_until(rig, [&] { return reloads > 0; }) ==
          "-Run -Run -Run -Run -Run +Walk +Walk +Walk +Walk +Walk");
}

TEST_CASE("the poller logs a refused edit, and applies it once its missing subtree appears") {
    Rig rig;
    ReloadOutcome outcome = ReloadOutcome::Unchanged;
    rig.options.hot_reload = true;
    rig.options.poll_interval = std::chrono::milliseconds{1};
    rig.options.on_reload = [&](const ReloadReport& report) { outcome = report.outcome(); };
    rig.start(tree_of(R"({"type": "Run"})"));
    rig.tick();
    rig.files->write("main.tree.json", tree_of(R"({"type": "SubTree", "tree": "sub"})"));
    CHECK(tick_until(rig, [&] { return outcome == ReloadOutcome::Refused; }) == "Run");
    REQUIRE(rig.log.size() == 2);
    CHECK(contains(rig.log[0], "cannot read the subtree"));

    rig.files->write("sub", tree_of(R"({"type": "Walk"})"));
    SUBCASE("and the poller finds it") {}
    SUBCASE("and the game loads it first") {
        CHECK(static_cast<bool>(rig.world().load("sub")));
    }
    CHECK(tick_until(rig, [&] { return outcome == ReloadOutcome::Applied; }) == "-Run +Walk");
}

TEST_CASE("the poller follows files on the disk, under names that are not ASCII") {
    const ScratchFolder folder;
    folder.write("страж.tree.json", tree_of(R"({"type": "SubTree", "tree": "étape.tree.json"})"));
    folder.write("étape.tree.json", tree_of(R"({"type": "Run" })"));
    Rig rig;
    int reloads = 0;
    rig.options = {.hot_reload = true,
                   .poll_interval = std::chrono::milliseconds{1},
                   .on_reload = [&](const ReloadReport& report) { reloads += report ? 1 : 0; },
                   .on_log = rig.options.on_log};
    const LoadResult tree = rig.world().load(folder.path("страж.tree.json"));
    REQUIRE(tree.diagnostics().to_string() == "");
    rig.world().spawn(*tree, {});
    CHECK(rig.tick() == "+Run");

    // Of the same size, and within the same second.
    folder.write("étape.tree.json", tree_of(R"({"type": "Walk"})"));
    CHECK(tick_until(rig, [&] { return reloads == 1; }) == "-Run +Walk");

    std::filesystem::remove(folder.native("étape.tree.json"));
    folder.write("étape.tree.json", "\xEF\xBB\xBF" + tree_of("{\"type\":\r\n\"Run\"}"));
    CHECK(tick_until(rig, [&] { return reloads == 2; }) == "-Walk +Run");
}

TEST_CASE("destroying a polling world halts its agents, without waiting for the next poll") {
    for (const std::chrono::milliseconds interval :
         {std::chrono::milliseconds{0}, std::chrono::milliseconds::max()}) {
        Rig rig;
        rig.options.hot_reload = true;
        rig.options.poll_interval = interval;
        rig.files->write("a", tree_of(R"({"type": "Run"})"));
        {
            World world{rig.registry, rig.options};
            world.spawn(*world.load("a"), {});
            world.tick(1);
            rig.files->write("a", tree_of(R"({"type": "Walk"})"));
        }
        CHECK(rig.take_trace() == "+Run -Run");
    }
}

}  // namespace graft::testing

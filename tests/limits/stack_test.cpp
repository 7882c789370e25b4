// Trees at the limits, on the small stack of a game's worker thread.
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <pthread.h>

#include <graft/compile.hpp>

#include "source/marked_files.hpp"

namespace graft::testing {
namespace {

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define GRAFT_PADDED_FRAMES
#endif
#endif

#if defined(GRAFT_PADDED_FRAMES) || defined(__SANITIZE_ADDRESS__)
constexpr std::size_t small_stack = std::size_t{16} << 20U;
#elif defined(NDEBUG)
constexpr std::size_t small_stack = std::size_t{1} << 20U;
#else
constexpr std::size_t small_stack = std::size_t{2} << 20U;
#endif

void on_small_stack(std::function<void()> work) {
    const auto run = [](void* job) -> void* {
        CHECK_NOTHROW((*static_cast<std::function<void()>*>(job))());
        return nullptr;
    };
    pthread_attr_t attributes{};
    pthread_t thread{};
    pthread_attr_init(&attributes);
    REQUIRE(pthread_attr_setstacksize(&attributes, small_stack) == 0);
    REQUIRE(pthread_create(&thread, &attributes, run, &work) == 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
}

struct PassDown {
    static Status tick(Child child) { return child.tick(); }
};

struct PassToFirst {
    static Status tick(Children children) { return children[0].tick(); }
};

/// The text before and after a parent's one child.
struct Parent {
    std::string before;
    std::string after;
    std::size_t json_levels = 1;
};

std::vector<Parent> every_kind_of_parent() {
    std::vector<Parent> parents;
    const auto type = [](std::string_view name, std::string_view more = {}) {
        return R"({"type": ")" + std::string{name} + R"(", )" + std::string{more};
    };
    for (const char* name : {"Inverter", "ForceSuccess", "ForceFailure", "Repeat", "RepeatUntilSuccess",
                             "RepeatUntilFailure", "RunOnce", "PassDown"}) {
        parents.push_back({type(name, R"("child": )"), "}"});
    }
    for (const std::string& start : {type("LimitTime", R"("params": {"seconds": 99}, )"),
                                     type("LimitTicks", R"("params": {"ticks": 99}, )"),
                                     type("LimitRuns", R"("params": {"count": 99}, )"),
                                     type("Cooldown", R"("params": {"seconds": 0}, )")}) {
        parents.push_back({start + R"("child": )", "}"});
    }
    for (const char* name :
         {"Sequence", "Selector", "MemSequence", "MemSelector", "ResumingSequence", "Parallel",
          "ParallelAnySuccess", "ParallelThreshold", "RandomSelector", "PrioritySelector", "PassToFirst"}) {
        parents.push_back({type(name, R"("children": [)"), "]}", 2});
    }
    parents.push_back({type("IfElse", R"("children": [{"type": "Sees"}, )"), "]}", 2});
    parents.push_back(
        {type("MemSequence",
              R"("abort": "both", "services": [{"type": "Set", "params": {"key": "n", "value": 1}}],
                                              "children": [{"type": "Sees"}, )"),
         "]}", 2});
    parents.push_back(
        {type("StateMachine", R"("states": [{"name": "a", "exit": {"type": "AlwaysSuccess"}, "child": )"),
         "}]}", 3});
    return parents;
}

/// 4,096 characters. Its first key lies below 64 levels of brackets and some 2,000 additions.
std::string largest_expression(const char* comparison = ">=0") {
    return repeated("(", 64) + 'n' + repeated("+n", 1982) + repeated(")", 64) + comparison;
}

/// Two levels of nodes, holding the largest expression, and JSON that goes down to level 1,024.
std::string deepest_branch(std::size_t json_levels_above, std::string_view action) {
    const std::size_t levels = 1024 - json_levels_above - 1;
    return R"({"type": "Sequence", "editor": )" + repeated("[", levels) + repeated("]", levels) +
           R"(, "children": [{"type": "Check", "params": {"expr": ")" + largest_expression() +
           R"("}}, {"type": ")" + std::string{action} + R"("}]})";
}

constexpr std::string_view one_number = R"("n": {"type": "int"})";

/// Takes an agent through all that walks a tree. `tree_with` gives the file `path`, ending in the named
/// action.
void live_a_life(Rig& rig, const std::string& path,
                 const std::function<std::string(std::string_view)>& tree_with) {
    rig.registry.decorator<PassDown>("PassDown");
    rig.registry.composite<PassToFirst>("PassToFirst");
    rig.sees = true;
    rig.files->write(path, tree_with("Run"));
    World<>& world = rig.world();
    const LoadResult loaded = world.load("main.tree.json");
    REQUIRE_MESSAGE(static_cast<bool>(loaded), loaded.diagnostics().to_string());
    const AgentId agent = world.spawn(*loaded, EntityId{1});
    CHECK(rig.tick().ends_with("+Run"));
    CHECK(rig.tick().ends_with("Run"));
    CHECK(world.running_actions(agent).size() == 1);
    CHECK(world.outline(*loaded).nodes().size() >= 256);

    Snapshot snapshot;
    CHECK(static_cast<bool>(world.take_snapshot(snapshot)));
    const std::uint64_t hash = world.state_hash();
    const SaveResult save = world.save();
    world.reset(agent);
    CHECK(rig.take_trace() == "-Run");
    CHECK(static_cast<bool>(world.restore(snapshot)));
    CHECK(world.load_save(save.bytes()).message() == "");
    CHECK(world.state_hash() == hash);

    CHECK(static_cast<bool>(rig.edit(tree_with("Walk"), path)));
    CHECK(rig.take_trace() == "-Run");
    CHECK(rig.tick().ends_with("+Walk"));
}

TEST_CASE("a file that is nested too deep is outlined in part, on a small stack") {
    on_small_stack([] {
        const Rig rig;
        rig.files->write("deep", tree_of(repeated(R"({"type": "Inverter", "child": )", 1000) + "{}" +
                                         repeated("}", 1000)));
        const Outline outline = Compiler{rig.registry}.compile("deep", rig.files).outline();
        CHECK(outline.is_truncated());
        CHECK(outline.nodes().size() == 513);
    });
}

TEST_CASE("a tree 256 deep in each kind of parent lives on a small stack") {
    for (const Parent& parent : every_kind_of_parent()) {
        on_small_stack([&] {
            INFO(parent.before);
            Rig rig;
            live_a_life(rig, "main.tree.json", [&](std::string_view action) {
                return tree_of(repeated(parent.before, 254) +
                                   deepest_branch(1 + (254 * parent.json_levels), action) +
                                   repeated(parent.after, 254),
                               one_number);
            });
        });
    }
}

TEST_CASE("so does a chain of 254 subtrees") {
    on_small_stack([] {
        Rig rig;
        for (int level = 0; level < 254; ++level) {
            rig.files->write(
                level == 0 ? "main.tree.json" : std::to_string(level),
                tree_of(R"({"type": "SubTree", "tree": ")" + std::to_string(level + 1) + R"("})"));
        }
        live_a_life(rig, "254",
                    [](std::string_view action) { return tree_of(deepest_branch(1, action), one_number); });
    });
}

TEST_CASE("so does a watch that goes 256 deep, through selectors or through one predicate") {
    const std::string watched = R"({"type": "MemSelector", "abort": "lower_priority", "children": [)";
    const std::string check =
        R"({"type": "Check", "params": {"expr": ")" + largest_expression("<-1") + R"("}})";
    for (const std::string& level : {watched, std::string{R"({"type": "Selector", "children": [)"}}) {
        on_small_stack([&] {
            Rig rig;
            live_a_life(rig, "main.tree.json", [&](std::string_view action) {
                return tree_of(R"({"type": "MemSelector", "abort": "self", "children": [)" +
                                   repeated(level, 254) + check + repeated("]}", 254) + R"(, {"type": ")" +
                                   std::string{action} + R"("}]})",
                               one_number);
            });
        });
    }
}

TEST_CASE("one level more of each is refused on a small stack") {
    on_small_stack([] {
        const std::string inverter = R"({"type": "Inverter", "child": )";
        CHECK(contains(
            diagnostics_of(tree_of(repeated(inverter, 256) + R"({"type": "Act"})" + repeated("}", 256))),
            "256 levels"));
        CHECK(contains(diagnostics_of(tree_of(deepest_branch(0, "Act"), one_number)), "1,024 levels"));
        const auto check = [](const std::string& text) {
            return diagnostics_of(
                tree_of(R"({"type": "Check", "params": {"expr": ")" + text + R"("}})", one_number));
        };
        CHECK(contains(check(largest_expression() + '0'), "4,096 characters"));
        CHECK(contains(check(repeated("(", 65) + "true" + repeated(")", 65)), "64 levels"));
    });
}

}  // namespace
}  // namespace graft::testing

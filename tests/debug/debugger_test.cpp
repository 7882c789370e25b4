#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <thread>
#include <utility>

#include <graft/debug.hpp>

#include "studio/debug/mailbox.hpp"
#include "support/debug_page.hpp"
#include "support/exceptions.hpp"
#include "support/rig.hpp"

namespace graft::testing {

namespace {

using nlohmann::json;

/// Its nodes are 0 the selector, 1 the sequence, 2 the Check, 3 Run and 4 Walk.
std::string alarm_tree(const std::string& first_children = "") {
    return tree_of(R"({"type": "MemSelector", "children": [)" + first_children + R"(
        {"type": "MemSequence", "abort": "both", "children": [
          {"type": "Check", "params": {"expr": "alarm"}}, {"type": "Run"}]},
        {"type": "Walk"}]})",
                   R"("alarm": {"type": "bool"})");
}

/// The steps of a frame, such as `halt 4, start 3`.
std::string steps_text(const json& frame) {
    std::string text;
    for (const json& step : frame.value("steps", json::array())) {
        text += (text.empty() ? "" : ", ") + step.at("did").get<std::string>() + ' ' + step.at("node").dump();
    }
    return text;
}

struct DebuggedRig : Rig {
    std::optional<debug::Debugger> debugger;
    std::optional<DebugPage> page;

    void attach(debug::Options debug_options = {}) {
        start(alarm_tree());
        debug_options.secret = test_secret;
        debugger.emplace(world(), std::move(debug_options));
    }
    void open_page() {
        page.emplace(port_of(*debugger)).show(agent);
        until([&] { return !page->frames.empty() && !page->controls.empty(); });
    }
    /// Runs the game's loop.
    void until(const std::function<bool()>& is_done) {
        for (int frame = 0; frame < 30'000 && !is_done(); ++frame) {
            tick();
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
            if (page) {
                page->read();
            }
        }
        REQUIRE(is_done());
    }
    void until_paused() {
        until([&] { return page->controls.value("paused", false); });
    }
    [[nodiscard]] std::string refusal_of(const json& command) {
        const json before = page->controls.at("refusals");
        page->command(command);
        until([&] { return page->controls.at("refusals") != before; });
        return page->controls.at("refusal");
    }
    [[nodiscard]] json recorded() { return json::parse(debugger->recording(agent)).at("frames"); }
};

}  // namespace

TEST_CASE_FIXTURE(DebuggedRig, "a recording holds an agent's steps, running nodes and values") {
    attach({.agent_name = [](AgentId /*agent*/) { return "Ada \xff"; }});
    CHECK(debugger->recording(agent).empty());
    CHECK_FALSE(debugger->record(AgentId{}));
    REQUIRE(debugger->record(agent));
    tick();
    keys().set("alarm", true);
    tick();

    const json recording = json::parse(debugger->recording(agent));
    CHECK(recording.at("graft_recording") == 1);
    CHECK(recording.at("agent").at("name") == "Ada \xef\xbf\xbd");
    const json& frames = recording.at("frames");
    REQUIRE(frames.size() == 3);
    CHECK(frames[0].at("tree").at("nodes").at(4).at("type") == "Walk");
    CHECK(frames[1].at("running") == json{0, 4});
    CHECK(frames[2].at("running") == json{0, 1, 3});
    CHECK(frames[2].at("values").dump() == R"([[0,"true"]])");
    CHECK(contains(steps_text(frames[2]), "guard 1, halt 4"));

    debugger->stop_recording(agent);
    CHECK(debugger->recording(agent).empty());
}

TEST_CASE_FIXTURE(
    DebuggedRig,
    "the history holds as many ticks as asked, starts with a whole frame, and outlasts its agent as long") {
    attach({.history = 600});
    debugger->record(agent);
    for (int count = 0; count < 700; ++count) {
        tick();
    }
    const json frames = recorded();
    CHECK(frames.size() == 600);
    CHECK(frames.front().at("tick") == 101);
    CHECK(frames.front().contains("tree"));
    CHECK(frames.front().at("running") == json{0, 4});
    CHECK(frames.front().at("values").dump() == R"([[0,"false"]])");

    world().remove(agent);
    for (int count = 0; count < 599; ++count) {
        tick();
    }
    CHECK(recorded().back().at("kind") == "removed");
    tick();
    CHECK(debugger->recording(agent).empty());
}

TEST_CASE("the history of a huge tree is bounded by its size") {
    debug::History history;
    const auto values = std::make_shared<const debug::Values>();
    for (std::uint64_t tick = 0; tick < 10; ++tick) {
        debug::Frame frame{.agent = {}, .tick = tick, .tree = nullptr, .values = values};
        frame.running.resize(debug::History::most_bytes / sizeof(NodeIndex) / 4);
        history.add(std::make_shared<const debug::Frame>(std::move(frame)), 600);
    }
    CHECK(history.after(nullptr).frames.size() == 3);
}

TEST_CASE_FIXTURE(DebuggedRig, "a recording follows a pause, a reset, a save, another tree and a removal") {
    attach();
    debugger->record(agent);
    tick();
    world().pause(agent);
    tick();
    CHECK(recorded().back().at("kind") == "paused");
    world().resume(agent);

    const SaveResult save = world().save();
    world().reset(agent);
    CHECK(recorded().back().at("kind") == "reset");
    CHECK(steps_text(recorded().back()) == "halt 4, halt 0");

    world().discard_agents();
    tick();
    CHECK(recorded().back().at("kind") == "removed");
    REQUIRE(world().load_save(save.bytes()));
    tick();
    CHECK(contains(steps_text(recorded().back()), "running 4"));

    world().set_tree(agent, *world().load_text("other.tree.json", tree_of(R"({"type": "Run"})")));
    tick();
    CHECK(recorded().back().at("tree").at("path") == "other.tree.json");

    world().remove(agent);
    tick();
    CHECK(recorded().back().at("kind") == "removed");
    CHECK(steps_text(recorded().back()) == "halt 0");
    CHECK(log.empty());
}

TEST_CASE_FIXTURE(DebuggedRig,
                  "a pause holds the world while tick() goes on returning, and a step lets one through") {
    attach();
    open_page();
    page->command({{"do", "pause"}});
    until_paused();
    const Time paused_at = world().time();
    CHECK(tick().empty());

    page->command({{"do", "step"}});
    page->command({{"do", "step"}});
    until([&] { return world().time() >= paused_at + to_time(0.2); });
    CHECK(tick().empty());
    CHECK(world().time() == paused_at + to_time(0.2));

    page->command({{"do", "resume"}});
    until([&] { return !world().is_held(); });
    CHECK(tick() == "Walk");
}

TEST_CASE_FIXTURE(DebuggedRig, "a breakpoint follows its node through a reload, and stops after that tick") {
    attach();
    open_page();
    page->command({{"do", "break"}, {"node", 4}, {"on", json::array({"halt"})}});
    until([&] { return !page->controls.at("breakpoints").empty(); });
    REQUIRE(edit(alarm_tree(R"({"type": "Sees"},)")));
    until([&] { return page->controls.at("breakpoints").dump() == R"([[5,["halt"]]])"; });
    CHECK(contains(refusal_of({{"do", "break"}, {"tree", 1}, {"node", 0}, {"on", json::array()}}),
                   "has changed"));
    CHECK_FALSE(world().is_held());

    keys().set("alarm", true);
    CHECK(tick() == "-Walk +Run");
    CHECK(tick().empty());
    until_paused();
    CHECK(page->controls.at("stoppedBy") == std::to_string(agent.bits()));
}

TEST_CASE_FIXTURE(DebuggedRig, "when the last page vanishes, the debugger lets go of the world") {
    attach();
    open_page();
    page->command({{"do", "break"}, {"node", 2}, {"on", json::array({"failure"})}});
    until_paused();
    page.reset();
    until([&] { return !world().is_held(); });
    CHECK(tick() == "Walk");
    CHECK(tick() == "Walk");
    CHECK(debugger->recording(agent).empty());
}

TEST_CASE_FIXTURE(DebuggedRig,
                  "ticks go on under a page that reads nothing, and it can be dropped in mid-write") {
    start(tree_of(R"({"type": "Walk"})", R"("text": {"type": "string"})"));
    debugger.emplace(world(), debug::Options{.secret = test_secret});
    open_page();
    // Far more than the socket's buffers hold.
    for (int count = 0; count < 300; ++count) {
        keys().set("text", std::string(50'000, 'x') + std::to_string(count));
        REQUIRE(tick() == "Walk");
    }
    page->command({{"do", "pause"}});
    for (int frame = 0; frame < 30'000 && !world().is_held(); ++frame) {
        tick();
    }
    CHECK(world().is_held());
    debugger.reset();
    CHECK(tick() == "Walk");
}

TEST_CASE_FIXTURE(DebuggedRig, "commands wait for the game's thread, in a bounded queue") {
    attach();
    open_page();
    const json set{{"do", "set"}, {"scope", 0}, {"key", "alarm"}, {"value", "true"}};
    std::size_t queued = 0;
    while (queued < 1000 && page->command(set) == 202) {
        ++queued;
    }
    CHECK(queued == debug::Mailbox::most_commands);
    CHECK(keys().get<bool>("alarm") == false);

    const Time before = world().time();
    for (int frame = 0; frame < 1'000'000 && keys().get<bool>("alarm") == false; ++frame) {
        debugger->serve();
    }
    CHECK(keys().get<bool>("alarm") == true);
    CHECK(world().time() == before);
}

TEST_CASE_FIXTURE(DebuggedRig, "a command that is malformed, or names what is not there, changes nothing") {
    attach();
    open_page();
    const std::uint16_t port = port_of(*debugger);
    for (const std::string& body :
         Lines{"", "{", "[]", "7", R"({"do": 1})", R"({"do": "fly"})", std::string(60'000, '['),
               std::string(30'000, '[') + std::string(30'000, ']'),
               R"({"do": "send", "agent": "1x", "event": "A"})",
               R"({"do": "choose", "switch": -1, "choice": 0})",
               R"({"do": "choose", "switch": 4294967296, "choice": 0})",
               R"({"do": "break", "agent": "1", "tree": 1, "node": 0, "on": ["never"]})"}) {
        CHECK(status_code(ask(port, post_request(port, "/command", body))) == 400);
    }
    CHECK(status_code(ask(port, post_request(port, "/command", R"({"do": "pause"})", "Origin: null\r\n"))) ==
          403);

    CHECK(
        contains(refusal_of({{"do", "set"}, {"scope", 0}, {"key", "alarm"}, {"value", "7"}}), "not a value"));
    CHECK(
        contains(refusal_of({{"do", "set"}, {"scope", 99}, {"key", "alarm"}, {"value", "true"}}), "not set"));
    CHECK(contains(refusal_of({{"do", "set"}, {"scope", 4294967295U}, {"key", "x"}, {"value", "true"}}),
                   "not set"));
    CHECK(
        contains(refusal_of({{"do", "break"}, {"node", 5}, {"on", json::array({"start"})}}), "no such node"));
    CHECK(contains(refusal_of({{"do", "send"}, {"agent", "77"}, {"event", "A"}}), "not sent"));
    CHECK(contains(refusal_of({{"do", "choose"}, {"switch", 0}, {"choice", 0}}), "no such choice"));
    CHECK(tick() == "Walk");
}

TEST_CASE_FIXTURE(DebuggedRig, "a switch's callback may add switches, and one that throws harms nothing" *
                                   needs_exceptions()) {
    attach();
    const auto add_more = [this](std::size_t choice) {
        for (int count = 0; count < 40; ++count) {
            debugger->add_switch({"more", {}});
        }
        keys().set("alarm", choice == 1);
        throw std::runtime_error{"no such cheat"};
    };
    debugger->add_switch({"alarm", {"off", "on"}, add_more});
    debugger->record(agent);
    open_page();
    CHECK(contains(refusal_of({{"do", "choose"}, {"switch", 0}, {"choice", 1}}), "threw"));
    CHECK(page->controls.at("switches").size() == 41);
    CHECK(page->controls.at("switches").at(0).at("chosen") == 1);
    CHECK(tick() == "Run");
    const json last = recorded().back();
    CHECK(world().time() == last.at("tick").get<int>() * to_time(0.1));
}

TEST_CASE_FIXTURE(DebuggedRig,
                  "agents are named only while a page is open, and a name that throws harms nothing" *
                      needs_exceptions()) {
    int calls = 0;
    attach({.agent_name = [&](AgentId named) {
        ++calls;
        return named == agent ? "Ada" : throw std::runtime_error{"no name"};
    }});
    world().spawn(tree, EntityId::None);
    tick();
    CHECK(calls == 0);
    open_page();
    until([&] { return page->agents.size() == 2; });
    CHECK(page->agents[0] == json{std::to_string(agent.bits()), "Ada", "main.tree.json", "Walk"});
    CHECK(page->agents[1][1] == "(agent_name threw)");
}

TEST_CASE_FIXTURE(DebuggedRig, "a debugger whose port is taken, or whose world is gone, still answers") {
    attach();
    CHECK(debugger->url(agent) == debugger->url() + "#agent=" + std::to_string(agent.bits()));
    std::optional<World<>> other{std::in_place, registry, options};
    debug::Debugger second{*other, {.port = port_of(*debugger)}};
    CHECK_FALSE(second);
    CHECK(second.url(agent).empty());

    const AgentId walker = other->spawn(*other->load("main.tree.json"), EntityId::None);
    REQUIRE(second.record(walker));
    other->tick(0.1);
    other.reset();
    second.serve();
    CHECK_FALSE(second.record(walker));
    CHECK(contains(second.recording(walker), "Walk"));
    second.stop_recording(walker);
    CHECK(second.recording(walker).empty());
}

}  // namespace graft::testing

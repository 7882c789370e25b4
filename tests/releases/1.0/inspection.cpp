// What a game's overlay reads.
#include <algorithm>
#include <span>

#include <graft/observer.hpp>
#include <graft/outline.hpp>

#ifdef WITH_DEBUGGER
#include <graft/debug.hpp>
#endif

#include "game.hpp"

namespace game {

namespace {

constexpr const char* machine = R"({"blackboard": {"n": {"type": "int"}},
  "root": {"type": "StateMachine", "id": "top", "comment": "Hi.",
    "services": [{"type": "Tally", "interval": 2, "jitter": 1}],
    "states": [
      {"name": "walk", "child": {"type": "March", "params": {"steps": {"expr": "n + 9"}}},
       "transitions": [{"event": "Stop", "after": 0, "when": "n == 0", "to": "end", "comment": "Done."}]},
      {"name": "end", "final": true}]}})";

class Overlay : public graft::Observer {
public:
    void before_tick(graft::Time /*dt*/) override { calls += 'b'; }
    void on_trace(const graft::Trace& trace) override { traces.push_back(trace); }
    void after_tick() override { calls += 'a'; }
    void on_tree_changed(graft::TreeId /*tree*/, std::span<const graft::NodeIndex> kept) override {
        calls += kept[0] == graft::no_node ? 'x' : 'k';
    }
    void on_reload(const graft::ReloadReport& /*report*/) override { calls += 'r'; }

    std::string calls;
    std::vector<graft::Trace> traces;
};

void check_outline(const graft::Outline& outline) {
    EXPECT(outline.path() == "machine" && outline.nodes().size() == 5 && outline != graft::Outline{});
    const graft::OutlineNode& top = outline[0];
    EXPECT(top.type() == "StateMachine" && top.is_machine() && top.is_builtin() && top.id() == "top");
    EXPECT(top.comment() == "Hi." && top.location().line == 2 && top.parent() == graft::no_node);
    EXPECT(top.abort() == "none" && top.subtree().empty() && !top.is_predicate() && top.guard_length() == 0);

    const graft::OutlineNode& service = outline[top.services().at(0)];
    EXPECT(graft::to_string(service.kind()) == "service" && service.interval() == 2 * service.jitter());

    const graft::OutlineNode& walk = outline[top.children().at(0)];
    const graft::OutlineTransition& way = walk.transitions().at(0);
    EXPECT(walk.is_state() && walk.label() == "walk" && outline[way.target()].is_final() && !way.finish());
    EXPECT(way.event() == "Stop" && way.on().empty() && way.after() == graft::Time{} && way.except().empty());
    EXPECT(way.when_expression() == "n == 0" && way.when_predicate() == graft::no_node);
    EXPECT(way.comment() == "Done." && way.location().line == 6);

    const graft::OutlineNode& march = outline[walk.children().at(0)];
    const graft::OutlineArgument& steps = march.params().at(0);
    EXPECT(march.kind() == graft::NodeKind::Action && march.description() == "Takes some steps.");
    EXPECT(steps.name() == "steps" && steps.text() == "n + 9" && steps.is_expression() && !steps.is_key());
    EXPECT(march.weight() == nullptr);
}

void check_scopes(const World& world, graft::AgentId agent) {
    const graft::Outline outline = world.outline(world.trees().at(0));
    const auto own = std::ranges::find(outline.scopes(), graft::Scope::Tree, &graft::OutlineScope::kind);
    const graft::OutlineKey& key = own->keys().at(0);
    EXPECT(own->owner() == graft::no_node && key.name() == "n" && key.type() == "int" &&
           key.alias_of().empty());
    const auto index = static_cast<std::size_t>(own - outline.scopes().begin());
    EXPECT(world.blackboard(agent, index).get<int>("n") == 0);
}

void check_trace(const graft::Trace& trace, graft::AgentId agent) {
    EXPECT(trace.agent() == agent && trace.time() == graft::to_time(2) && trace.events().at(0) == "Stop");
    EXPECT(trace.halt_reason() == graft::HaltReason::Preempted);
    const auto step_of = [&](graft::StepKind kind) {
        return *std::ranges::find(trace.steps(), kind, &graft::Step::kind);
    };
    EXPECT(step_of(graft::StepKind::TransitionTaken).transition() == 0);
    const graft::Step halted = step_of(graft::StepKind::Halted);
    EXPECT(trace.outline()[halted.node()].type() == "March" && halted.cause() != graft::no_node);
    EXPECT(!halted.is_abort_check() && halted.time_spent().count() >= 0);
    EXPECT(step_of(graft::StepKind::Returned).status() == graft::Status::Running);
}

#ifdef WITH_DEBUGGER
void check_debugger(World& world, graft::AgentId agent) {
    graft::debug::Debugger debugger{
        world, {.port = 0, .agent_name = [](graft::AgentId) { return "Ada"; }, .history = 10}};
    debugger.add_switch(graft::debug::Switch{
        .name = "Mood", .choices = {"calm"}, .on_change = [](std::size_t) {}, .chosen = 0});
    EXPECT(debugger && debugger.url(agent) == debugger.url() + "#agent=" + std::to_string(agent.bits()));
    EXPECT(debugger.record(agent) && world.tick(1.0));
    debugger.serve();
    EXPECT(debugger.recording(agent).find("Ada") != std::string::npos);
    debugger.stop_recording(agent);
}
#endif

}  // namespace

void check_inspection() {
    Unit unit;
    World world{make_registry()};
    const graft::TreeId tree = *world.load_text("machine", machine);
    const graft::AgentId agent = world.spawn(tree, &unit);
    check_outline(world.outline(tree));
    check_scopes(world, agent);

    Overlay overlay;
    EXPECT(world.add_observer(overlay) && overlay.world() == &world && overlay.watch(agent) &&
           world.tick(1.0));
    EXPECT(world.states(agent).at(0) == "walk" && world.running_nodes(agent).size() == 3);
    overlay.hold(true);
    EXPECT(overlay.is_holding() && world.is_held() && world.send(agent, "Stop") && world.tick(1.0));
    overlay.hold(false);
    world.tick(1.0);
    check_trace(overlay.traces.at(1), agent);
    EXPECT(overlay.unwatch(agent) && world.load_text("machine", R"({"root": {"type": "March"}})"));
    EXPECT(overlay.calls == "babbaxr" && world.remove_observer(overlay));
#ifdef WITH_DEBUGGER
    check_debugger(world, agent);
#endif
}

}  // namespace game

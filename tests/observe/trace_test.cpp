#include <string>
#include <vector>

#include <graft/observer.hpp>

#include "support/exceptions.hpp"
#include "support/rig.hpp"

namespace graft::testing {
namespace {

/// Writes steps as `+Started`, `Returned=status`, `-Halted(cause)`, `@Service`, `!Fired` and `Owner>index`,
/// with
/// `?` before those of an abort's check.
class StepWriter : public Observer {
public:
    explicit StepWriter(Rig& rig) {
        REQUIRE(rig.world().add_observer(*this));
        REQUIRE(watch(rig.agent));
    }

    void on_trace(const Trace& trace) override {
        traces.push_back(trace);
        for (const Step& step : trace.steps()) {
            text_ += std::string{text_.empty() ? "" : " "} + (step.is_abort_check() ? "?" : "") +
                     write(step, trace.outline());
        }
    }

    std::string take() { return std::exchange(text_, {}); }

    std::vector<Trace> traces;

private:
    static std::string name_of(NodeIndex index, const Outline& outline) {
        if (index == no_node) {
            return {};
        }
        const OutlineNode& node = outline[index];
        if (node.is_state()) {
            return node.label();
        }
        return node.id().empty() ? node.type() : node.id();
    }

    static std::string write(const Step& step, const Outline& outline) {
        const std::string name = name_of(step.node(), outline);
        switch (step.kind()) {
            case StepKind::Started:
                return '+' + name;
            case StepKind::Returned:
                return name + '=' + std::string{to_string(step.status())};
            case StepKind::Halted:
                return '-' + name + '(' + name_of(step.cause(), outline) + ')';
            case StepKind::ServiceRan:
                return '@' + name;
            case StepKind::GuardFired:
                return '!' + name;
            case StepKind::Refused:
                return '#' + name;

            case StepKind::Weighed:
                return name + '*' + std::to_string(static_cast<int>(step.weight()));
            case StepKind::TransitionTaken:
                break;
        }
        return name + '>' + std::to_string(step.transition());
    }

    std::string text_;
};

std::string steps_of_tick(Rig& rig, StepWriter& writer) {
    rig.tick();
    return writer.take();
}

constexpr const char* guarded_chase = R"({"type": "MemSelector", "id": "top", "children": [
    {"type": "MemSequence", "id": "chase", "abort": "both", "children": [{"type": "Sees"}, {"type": "Run"}]},
    {"type": "ForceSuccess", "child": {"type": "Walk"}}]})";

TEST_CASE("a trace says which guard fired, and which condition ended a branch") {
    Rig rig;
    rig.start(tree_of(guarded_chase));
    StepWriter writer{rig};
    CHECK(
        steps_of_tick(rig, writer) ==
        "+top +chase +Sees Sees=failure chase=failure +ForceSuccess +Walk Walk=running ForceSuccess=running "
        "top=running");
    CHECK(steps_of_tick(rig, writer) == "?+Sees ?Sees=failure Walk=running ForceSuccess=running top=running");
    rig.sees = true;
    CHECK(steps_of_tick(rig, writer) ==
          "?+Sees ?Sees=success !chase -Walk(chase) -ForceSuccess(chase) +chase +Sees Sees=success +Run "
          "Run=running chase=running top=running");
    rig.sees = false;
    CHECK(steps_of_tick(rig, writer) ==
          "+Sees Sees=failure -Run(Sees) chase=failure +ForceSuccess +Walk Walk=running ForceSuccess=running "
          "top=running");
}

TEST_CASE("a Selector's old branch is halted after the new one has ticked") {
    Rig rig;
    rig.start(tree_of(R"({"type": "Selector", "children": [
        {"type": "Sequence", "children": [{"type": "Sees"}, {"type": "Run"}]},
        {"type": "Inverter", "child": {"type": "Walk"}}]})"));
    rig.tick();
    StepWriter writer{rig};
    rig.sees = true;
    CHECK(steps_of_tick(rig, writer) ==
          "+Sequence +Sees Sees=success +Run Run=running Sequence=running -Walk(Run) -Inverter(Run) "
          "Selector=running");
}

TEST_CASE("a parent that stops its children is their cause") {
    Rig rig;
    rig.start(tree_of(R"({"type": "LimitTicks", "params": {"ticks": 1}, "child":
        {"type": "Parallel", "children": [{"type": "Inverter", "child": {"type": "Run"}},
                                          {"type": "Inverter", "id": "not", "child": {"type": "Selector", "children": []}}]}})"));
    StepWriter writer{rig};
    CHECK(steps_of_tick(rig, writer) ==
          "+LimitTicks +Parallel +Inverter +Run Run=running Inverter=running +not +Selector Selector=failure "
          "not=success Parallel=running LimitTicks=running");
    CHECK(steps_of_tick(rig, writer) ==
          "-Run(LimitTicks) -Inverter(LimitTicks) -Parallel(LimitTicks) LimitTicks=failure");
}

TEST_CASE("a trace says which transition was taken, and on which events") {
    Rig rig;
    rig.start(tree_of(R"({"type": "StateMachine", "id": "machine",
        "transitions": [{"event": "Die", "finish": "failure"}], "states": [
        {"name": "a", "child": {"type": "Walk"}, "exit": {"type": "Act"},
         "transitions": [{"after": 9, "to": "a"}, {"event": "Go", "to": "b"}]},
        {"name": "b"}]})"));
    rig.tick();
    StepWriter writer{rig};
    rig.world().send(rig.agent, "Go");
    CHECK(steps_of_tick(rig, writer) ==
          "a>1 -Walk(machine) +Act Act=success -a(machine) +b b=running b=running machine=running");
    CHECK(writer.traces.back().events() == std::vector<Event>{"Go"});
    CHECK(writer.traces.back().time() == rig.world().time());
    rig.world().send(rig.agent, "Die");
    CHECK(steps_of_tick(rig, writer) == "machine>0 -b(machine) machine=failure");
}

TEST_CASE("a service is traced when it runs, and a callback that throws has failed" * needs_exceptions()) {
    Rig rig;
    rig.registry.service("Look", [] {});
    rig.registry.action("Throw", []() -> Status { throw std::runtime_error{"no"}; });
    rig.start(tree_of(R"({"type": "Selector", "services": [{"type": "Look", "interval": 1}],
                          "children": [{"type": "Throw"}, {"type": "Run"}]})"));
    StepWriter writer{rig};
    CHECK(steps_of_tick(rig, writer) ==
          "+Selector @Look +Throw Throw=failure +Run Run=running Selector=running");
    CHECK(steps_of_tick(rig, writer) == "+Throw Throw=failure Run=running Selector=running");
}

TEST_CASE("a hook's time leaves out its children's") {
    Rig rig;
    std::chrono::nanoseconds measured_inside{};
    rig.registry.action("Slow", [&] {
        const auto start = std::chrono::steady_clock::now();
        while (measured_inside < std::chrono::microseconds{50}) {
            measured_inside = std::chrono::steady_clock::now() - start;
        }
    });
    rig.start(tree_of(R"({"type": "Repeat", "child": {"type": "Slow"}})"));
    const StepWriter writer{rig};
    const auto start = std::chrono::steady_clock::now();
    rig.tick();
    const auto whole_tick = std::chrono::steady_clock::now() - start;
    const std::vector<Step>& steps = writer.traces.at(0).steps();
    REQUIRE(steps.size() == 4);
    CHECK(steps[2].time_spent() >= measured_inside);
    CHECK(steps[2].time_spent() + steps[3].time_spent() <= whole_tick);
}

TEST_CASE("resets, reloads and removals are traced with their reason") {
    Rig rig;
    rig.start(tree_of(guarded_chase));
    rig.tick();
    StepWriter writer{rig};
    rig.world().reset(rig.agent);
    CHECK(writer.take() == "-Walk() -ForceSuccess() -top()");
    CHECK(writer.traces.back().halt_reason() == HaltReason::Reset);

    steps_of_tick(rig, writer);
    const Outline before = rig.world().outline(rig.tree);
    REQUIRE(rig.edit(tree_of(R"({"type": "MemSelector", "id": "top", "children": [{"type": "Run"}]})")));
    CHECK(writer.take() == "-Walk() -ForceSuccess() -top()");
    CHECK(writer.traces.back().halt_reason() == HaltReason::Reload);
    CHECK(writer.traces.back().outline() == before);

    CHECK(steps_of_tick(rig, writer) == "+top +Run Run=running top=running");
    CHECK(writer.traces.back().outline() != before);
    rig.world().remove(rig.agent);
    CHECK(writer.take() == "-Run() -top()");
    CHECK(writer.traces.back().halt_reason() == HaltReason::Removed);
}

TEST_CASE("an observer hears only of the agents that it watches, in agent order, in a parallel tick too") {
    Rig rig;
    rig.start(tree_of(R"({"type": "WaitTicks", "params": {"ticks": 9}})"));
    std::vector<AgentId> watched{rig.agent};
    StepWriter many{rig};
    const StepWriter one{rig};
    for (int count = 1; count < 300; ++count) {
        const AgentId agent = rig.world().spawn(rig.tree, {});
        if (count % 70 == 0) {
            watched.push_back(agent);
            REQUIRE(many.watch(agent));
        }
    }
    REQUIRE(many.unwatch(watched.back()));
    watched.pop_back();
    rig.world().tick_parallel(0.1, [](std::size_t count, const auto& job) {
        while (count > 0) {
            job(--count);
        }
    });
    std::vector<AgentId> traced;
    traced.reserve(many.traces.size());
    for (const Trace& trace : many.traces) {
        traced.push_back(trace.agent());
    }
    CHECK(traced == watched);
    CHECK(one.traces.size() == 1);
}

}  // namespace
}  // namespace graft::testing

// on_end() runs once in each run of a node of any kind, however that ends.
#include <stdexcept>

#include "support/exceptions.hpp"
#include "support/rig.hpp"

namespace graft::testing {
namespace {

std::string ending_text(Ending ending) {
    return std::string{ending.status() ? to_string(*ending.status())
                                       : to_string(ending.halt_reason().value())};
}

struct Tallied {
    Rig* rig;

    struct State {
        int ticks = 0;
    };

    void release(const State& state, Ending ending) const {
        rig->note("end(" + std::to_string(state.ticks) + ")=" + ending_text(ending));
    }
};

struct TalliedAction : Tallied {
    Status tick(State& state) const {
        ++state.ticks;
        return rig->sees ? Status::Success : Status::Running;
    }
    void halt() const { rig->note("halt"); }
};

struct TalliedDecorator : Tallied {
    Status tick(Child child, State& state) const {
        ++state.ticks;
        return rig->sees ? Status::Success : child.tick();
    }
    void halt() const { rig->note("halt"); }
};

struct TalliedComposite : TalliedDecorator {
    Status tick(Children children, State& state) const { return TalliedDecorator::tick(children[0], state); }
};

TEST_CASE_FIXTURE(Rig, "a struct's on_end follows its children's halts and its own, while its State lasts") {
    registry.action<TalliedAction>("A", {{this}}).on_end(&Tallied::release);
    registry.decorator<TalliedDecorator>("D", {{this}}).on_end(&Tallied::release);
    registry.composite<TalliedComposite>("C", {{{this}}}).on_end(&Tallied::release);
    std::string below = "-Run ";
    std::string root;
    SUBCASE("an action") {
        root = R"({"type": "A"})";
        below = "";
    }
    SUBCASE("a decorator") {
        root = R"({"type": "D", "child": {"type": "Run"}})";
    }
    SUBCASE("a composite") {
        root = R"({"type": "C", "children": [{"type": "Run"}]})";
    }
    start(tree_of(root));
    tick();
    sees = true;
    CHECK(tick() == below + "end(2)=success");
    CHECK(tick() == "end(1)=success");

    sees = false;
    tick();
    world().reset(agent);
    CHECK(take_trace() == below + "halt end(1)=reset");
    tick();
    edit(tree_of(R"({"type": "Act"})"));
    CHECK(take_trace() == below + "halt end(1)=reload");
    edit(tree_of(R"({"type": "LimitTicks", "params": {"ticks": 1}, "child": )" + root + '}'));
    tick();
    CHECK(tick() == below + "halt end(1)=preempted");
    tick();
    world().remove(agent);
    CHECK(take_trace() == below + "halt end(1)=removed");
}

TEST_CASE_FIXTURE(Rig,
                  "a lambda's on_end runs for an action, a condition and a service, and takes the params") {
    const auto noting = [this](const std::string& name) {
        return [this, name](Ending ending) { note(name + '=' + ending_text(ending)); };
    };
    registry.service("Scan", [] {}).on_end(noting("Scan"));
    registry.condition("Test", [this] { return sees; }).on_end(noting("Test"));
    registry.action(
                "Go", [](int /*speed*/) { return Status::Running; }, param<int>("speed"))
        .on_end([this](Ending ending, int speed) {
            note("Go" + std::to_string(speed) + '=' + ending_text(ending));
        });
    start(tree_of(R"({"type": "Sequence", "services": [{"type": "Scan"}],
                      "children": [{"type": "Test"}, {"type": "Go", "params": {"speed": 3}}]})"));
    sees = true;
    CHECK(tick() == "Scan=success Test=success");
    sees = false;
    CHECK(tick() == "Scan=success Test=failure Go3=preempted");
}

TEST_CASE_FIXTURE(Rig, "on_end runs once after a tick that throws, and a throw from it is only logged" *
                           needs_exceptions()) {
    int ends = 0;
    registry.action("Throw", []() -> Status { throw std::runtime_error("in tick"); }).on_end([&] { ++ends; });
    registry.action("Spoil", [] {}).on_end([] { throw std::runtime_error("in end"); });
    start(tree_of(R"({"type": "MemSelector", "children": [{"type": "Throw"}, {"type": "Spoil"}]})"));
    tick();
    CHECK(ends == 1);
    CHECK(status() == Status::Success);
    REQUIRE(log.size() == 2);
    CHECK(contains(log[1], "in end"));
}

}  // namespace
}  // namespace graft::testing

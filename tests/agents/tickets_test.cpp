// Actions that sleep until the game answers.
#include "lint/terse_trees.hpp"

namespace graft::testing {
namespace {

struct Waiting : Rig {
    Waiting() {
        registry
            .action(
                "Ask",
                [this](Context& context, int /*range*/) -> Outcome {
                    causes.push_back(context.wake_cause());
                    if (const std::optional<Status> answer = context.answer()) {
                        note("answered");
                        return *answer;
                    }
                    note("asks");
                    tickets.push_back(context.ticket());
                    return context.sleep();
                },
                param<int>("range", {.default_value = 1}))
            .on_halt([this] { note("-Ask"); });
        registry
            .action("Doze",
                    [this](Context& context) -> Outcome {
                        note(context.is_starting() ? "dozes" : "woke");
                        return context.is_starting() ? context.sleep() : Status::Success;
                    })
            .on_halt([this](HaltReason reason) { note("-Doze:" + std::string{to_string(reason)}); });
        registry.action("Nap", [this](Context& context) -> Outcome {
            note(context.is_starting() ? "naps" : "rested");
            return context.is_starting() ? context.sleep_for(1) : Status::Success;
        });
    }

    std::vector<Ticket> tickets;
    std::vector<WakeCause> causes;
};

const std::string asking_tree = R"({"type": "Ask"})";

TEST_CASE_FIXTURE(Waiting, "a ticket wakes just its own action, once, and carries the result") {
    start(tree_of(terse::list("ParallelAnySuccess", {asking_tree, asking_tree})));
    CHECK(tick() == "asks asks");
    CHECK(tick() == "");
    CHECK(static_cast<bool>(world().wake(tickets[1], Status::Failure)));
    CHECK(world().wake(tickets[1]).error() == Error::StaleTicket);
    CHECK(tick() == "answered");
    CHECK(status() == Status::Running);
    CHECK(world().is_waiting(tickets[0]));
    world().wake(tickets[0]);
    CHECK(tick() == "answered");
    CHECK(status() == Status::Success);
    CHECK(log.empty());
}

TEST_CASE_FIXTURE(Waiting, "a late answer for a run that was halted does not reach the next") {
    start(tree_of(asking_tree));
    tick();
    world().reset(agent);
    CHECK(tick() == "-Ask asks");
    CHECK_FALSE(world().is_waiting(tickets[0]));
    CHECK(world().wake(tickets[0]).error() == Error::StaleTicket);
    CHECK(tick() == "");
}

TEST_CASE_FIXTURE(Waiting, "a plain wake ends only the sleeps that have no time") {
    start(tree_of(terse::list("Parallel", {R"({"type": "Doze"})", R"({"type": "Nap"})"})));
    CHECK(tick() == "dozes naps");
    world().wake(agent);
    CHECK(tick() == "woke");
    CHECK(tick(1) == "rested");
}

TEST_CASE_FIXTURE(Waiting, "an edit wakes a sleeper only if it changes that node's params") {
    start(tree_of(terse::list("Parallel", {asking_tree})));
    tick();
    edit(tree_of(terse::list("Parallel", {asking_tree, terse::forever})));
    CHECK(tick() == "");
    edit(tree_of(
        terse::list("Parallel", {terse::with(asking_tree, R"("params": {"range": 2})"), terse::forever})));
    CHECK(tick() == "asks");
    CHECK(causes.back() == WakeCause::Edit);
}

TEST_CASE_FIXTURE(Waiting,
                  "after a load, sleepers asking_tree again unless the game has saved their requests") {
    start(tree_of(terse::list("Parallel", {asking_tree, R"({"type": "Doze"})", R"({"type": "Nap"})"})));
    tick();
    const SaveResult save = world().save();

    REQUIRE(static_cast<bool>(world().load_save(save.bytes())));
    CHECK(tick() == "asks -Doze:load dozes");
    CHECK(causes.back() == WakeCause::Load);
    CHECK_FALSE(world().is_waiting(tickets[0]));

    REQUIRE(static_cast<bool>(world().load_save(save.bytes(), {.has_saved_requests = true})));
    CHECK(tick() == "");
    CHECK(world().wake(tickets[1]).error() == Error::StaleTicket);
    world().wake(tickets[0]);
    CHECK(tick() == "answered");
}

}  // namespace
}  // namespace graft::testing

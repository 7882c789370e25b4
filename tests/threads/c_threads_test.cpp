#include <array>
#include <atomic>
#include <thread>

#include "bindings/c_rig.hpp"

namespace graft::testing {
namespace {

TEST_CASE_FIXTURE(CRig, "C: a second thread is refused, and what it destroys ends after the tick") {
    add(type_of("Work", [&](const graft_call& call) {
        std::array<graft_error, 3> errors{};
        std::thread{[&] {
            errors = {graft_world_tick(world, 0.1), graft_context_log(call.context, "hello"),
                      graft_world_destroy(world)};
        }}.join();
        CHECK(errors == std::array<graft_error, 3>{GRAFT_BUSY, GRAFT_STALE_HANDLE, GRAFT_OK});
        return GRAFT_SUCCESS;
    }));
    start(R"({"root": {"type": "Work"}})");
    CHECK(tick() == "removed 7, released");
}

TEST_CASE_FIXTURE(CRig, "C: a parallel tick runs each job once, whatever the runner does") {
    std::atomic<int> calls = 0;
    add(type_of("Work", [&](const graft_call& call) {
        graft_value word{};
        calls += graft_agent_get(call.world, call.agent, "word", GRAFT_STRING, &word) == GRAFT_OK ? 1 : 0;
        return GRAFT_SUCCESS;
    }));
    start(R"({"blackboard": {"word": {"type": "string"}}, "root": {"type": "Work"}})");
    for (int count = 1; count < 1000; ++count) {
        ok(graft_world_spawn(world, tree, 7, nullptr, &agent));
    }
    const graft_job_runner careless = [](void* /*user*/, std::size_t count, void (*job)(void*, std::size_t),
                                         void* data) {
        const auto all_but_the_first = [&] {
            for (std::size_t index = 1; index <= count; ++index) {
                job(data, index);
            }
        };
        std::thread other{all_but_the_first};
        all_but_the_first();
        other.join();
    };
    ok(graft_world_tick_parallel(world, 0.1, careless, nullptr));
    CHECK(calls == 1000);
}

}  // namespace
}  // namespace graft::testing

// Results do not depend on the thread's floating-point mode.
#include <cfenv>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#if defined(__SSE2__) || defined(_M_X64)
#include <pmmintrin.h>
#endif

#include "support/rig.hpp"

namespace graft::testing {
namespace {

using ModeChange = std::function<void()>;

std::vector<ModeChange> unusual_modes() {
    std::vector<ModeChange> modes;
    for (const int rounding : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
        modes.emplace_back([rounding] { std::fesetround(rounding); });
    }
#if defined(__SSE2__) || defined(_M_X64)
    modes.emplace_back([] { _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON); });
    modes.emplace_back([] { _MM_SET_DENORMALS_ZERO_MODE(_MM_DENORMALS_ZERO_ON); });
#elif defined(__aarch64__)
    modes.emplace_back([] { __asm__ __volatile__("msr fpcr, %0" : : "r"(std::uint64_t{1} << 24U)); });
#endif
    return modes;
}

class ScopedMode {
public:
    explicit ScopedMode(const ModeChange& change) {
        std::fegetenv(&before_);
        change();
    }
    ScopedMode(const ScopedMode&) = delete;
    ScopedMode& operator=(const ScopedMode&) = delete;
    ~ScopedMode() {
        std::fesetenv(&before_);
#if defined(__SSE2__) || defined(_M_X64)
        _mm_setcsr(sse_mode_);
#endif
    }

private:
    std::fenv_t before_{};
#if defined(__SSE2__) || defined(_M_X64)
    /// MinGW's fesetenv() does not bring all of this back.
    unsigned sse_mode_ = _mm_getcsr();
#endif
};

/// Tells each of the unusual modes from the default one.
bool is_mode_unusual() {
    const volatile double small = 3e-308;
    const volatile double subnormal = small / 4;
    return std::fegetround() != FE_TONEAREST || subnormal == 0;
}

std::string decaying_tree(const std::string& rate) {
    return R"({"globals": {"trace": {"type": "float"}},
        "blackboard": {"heat": {"type": "float", "default": 1e-300}, "sum": {"type": "float", "default": 0.1}},
        "root": {"type": "Sequence", "children": [
          {"type": "Set", "params": {"key": "heat", "value": {"expr": "heat * )" +
           rate + R"json("}}},
          {"type": "Set", "params": {"key": "sum", "value": {"expr": "sum + random(0, 0.7) / 3 + now()"}}},
          {"type": "Set", "params": {"key": "trace", "value": {"key": "heat"}}}]}})json";
}

/// Loads, ticks, reloads and saves, and returns all that came of it.
Lines history_in(const ModeChange& mode, const ModeChange& mode_of_jobs) {
    const ScopedMode scope{mode};
    Rig rig;
    rig.start(decaying_tree("0.1"));
    World<>& world = rig.world();
    const AgentId sleeper =
        world.spawn(*world.load_text("sleeper", R"({"globals": {"trace": {"type": "float"}},
        "root": {"type": "Check", "params": {"expr": "trace > 1e-315"}}})"),
                    {});
    Lines history;
    for (int tick = 0; tick < 10; ++tick) {
        world.tick(0.125);
        world.tick_parallel(0.125, [&](std::size_t /*count*/, const auto& job) {
            const ScopedMode job_scope{mode_of_jobs};
            job(0);
        });
        if (tick == 3) {
            rig.edit(decaying_tree("(0.3 / 3.1)"));
            rig.keys().set_json("sum", "0.3");
        }
        const SaveResult save = world.save();
        if (tick == 5) {
            CHECK(static_cast<bool>(world.load_save(save.bytes())));
        }
        history.emplace_back(reinterpret_cast<const char*>(save.bytes().data()), save.bytes().size());
        history.push_back(std::to_string(world.state_hash()) + ' ' +
                          rig.keys().get_json("heat").value_or(""));
    }
    CHECK((world.status(sleeper) == Status::Failure));
    rig.keys().set("sum", (std::int64_t{1} << 60U) + 1);
    history.push_back(rig.keys().get_json("sum").value_or(""));
    return history;
}

TEST_CASE("loads, ticks, jobs, reloads, saves and hashes are the same in every floating-point mode") {
    const ModeChange none = [] {};
    const Lines expected = history_in(none, none);
    CHECK(contains(expected[expected.size() - 2], "e-321"));
    for (const ModeChange& unusual : unusual_modes()) {
        CHECK((history_in(unusual, none) == expected));
        CHECK((history_in(none, unusual) == expected));
    }
}

TEST_CASE("a game's callbacks keep the floating-point mode that it set") {
    CHECK_FALSE(is_mode_unusual());
    for (const ModeChange& mode : unusual_modes()) {
        const ScopedMode scope{mode};
        Rig rig;
        rig.registry.condition("Unusual", [](double /*x*/) { return is_mode_unusual(); }, param<double>("x"));
        rig.start(tree_of(R"({"type": "Unusual", "params": {"x": {"expr": "now() / 3"}}})"));
        rig.tick();
        CHECK(rig.status() == Status::Success);
        CHECK(is_mode_unusual());
    }
}

}  // namespace
}  // namespace graft::testing

// When each call applies, for everything that a world can be doing when it arrives.
#include <functional>
#include <string>
#include <utility>

#include <graft/observer.hpp>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

/// A world that makes one call from the place named in call_from().
struct CallSites : Rig {
    struct Hooked {
        CallSites* rig;
        struct State {};
        [[nodiscard]] Status tick(State& /*state*/) const {
            rig->reach("tick");
            return Status::Running;
        }
        void reloaded(State& /*state*/, const ChildMap& /*children*/) const { rig->reach("reloaded"); }
    };

    static std::string text(const std::string& children) {
        return R"({"globals": {"level": {"type": "int"}}, "blackboard": {"n": {"type": "int"}},
            "root": {"type": "Parallel", "children": [)" +
               children + "]}}";
    }

    CallSites() {
        registry.action<Hooked>("Hooked", {this});
        registry.action("Dropped", [] { return Status::Running; }).on_halt([this] { reach("halt"); });
        options.on_reload = [this](const ReloadReport& /*report*/) { reach("on_reload"); };
        start(text(R"({"type": "Hooked"}, {"type": "Dropped"})"));
        other = world().spawn(
            *world().load_text("other", tree_of(R"({"type": "Run"})", R"("n": {"type": "int"})")), {});
        world().add_observer(observer);
        tick();
    }

    void reach(const std::string& place) {
        if (place == site && call) {
            std::exchange(call, {})();
        }
    }

    void call_from(const std::string& place) {
        site = place == "job" ? "tick" : place;
        if (place == "idle") {
            reach(place);
        } else if (place == "tick") {
            tick();
        } else if (place == "save") {
            CHECK(static_cast<bool>(world().save([this](EntityId id) {
                reach("save");
                return id;
            })));
        } else if (place == "job" || place == "runner") {
            world().tick_parallel(0.1,
                                  [this](std::size_t /*count*/, const auto& /*job*/) { reach("runner"); });
        } else {
            edit(text(R"({"type": "Hooked", "id": "edited"})"));
        }
    }

    std::string site;
    std::function<void()> call;
    AgentId other;
    Observer observer;
};

using Attempt = std::function<bool(CallSites&)>;

/// Gives a word for each place: `no` if `attempt` is refused, else `now` or `later` by when `has_applied`
/// holds.
std::string timings(
    const Attempt& attempt, const Attempt& has_applied = [](CallSites& /*rig*/) { return true; }) {
    std::string words;
    for (const char* place : {"idle", "tick", "on_reload", "halt", "reloaded", "save", "job", "runner"}) {
        CallSites rig;
        std::string word = "unreached";
        rig.call = [&] {
            word = "no";
            if (attempt(rig)) {
                word = has_applied(rig) ? "now" : "later";
            }
        };
        rig.call_from(place);
        words += (words.empty() ? "" : " ") + (word == "later" && !has_applied(rig) ? "never" : word);
    }
    return words;
}

TEST_CASE("ticks, saves and edits apply only outside every callback") {
    const std::string only_idle = "now no no no no no no no";
    CHECK(timings([](CallSites& rig) { return static_cast<bool>(rig.world().tick(1)); }) == only_idle);
    CHECK(timings([](CallSites& rig) { return rig.world().state_hash() != 0; }) == only_idle);
    CHECK(timings([](CallSites& rig) {
              return static_cast<bool>(rig.world().load_text("other", tree_of(R"({"type": "Act"})")));
          }) == only_idle);
}

TEST_CASE("loads and spawns apply at once, unless agents are being rebuilt or ticked in parallel") {
    CHECK(timings([](CallSites& rig) { return static_cast<bool>(rig.world().load("other")); }) ==
          "now now now no no no no no");
    CHECK(timings([](CallSites& rig) {
              return static_cast<bool>(rig.world().load_text("new", tree_of(R"({"type": "Act"})")));
          }) == "now now now no no no no no");
    CHECK(timings([](CallSites& rig) { return static_cast<bool>(rig.world().spawn(rig.tree, {})); }) ==
          "now now now now no no no no");
}

TEST_CASE("a change to an agent waits for the outermost call to end") {
    CHECK(timings([](CallSites& rig) { return static_cast<bool>(rig.world().pause(rig.other)); },
                  [](CallSites& rig) { return rig.world().is_paused(rig.other); }) ==
          "now later later later later later later no");
}

TEST_CASE("keys can be reached unless their agent is being moved, or may be ticking on another thread") {
    CHECK(timings([](CallSites& rig) { return static_cast<bool>(rig.keys().set("n", 1)); }) ==
          "now now now now no now now no");
    CHECK(timings([](CallSites& rig) { return rig.world().status(rig.other).has_value(); }) ==
          "now now now now no now no no");
}

TEST_CASE("a parallel tick holds back writes to globals and events") {
    CHECK(timings([](CallSites& rig) { return static_cast<bool>(rig.world().globals().set("level", 1)); },
                  [](CallSites& rig) { return rig.world().globals().get<int>("level") == 1; }) ==
          "now now now now now now later no");
    CHECK(timings([](CallSites& rig) { return static_cast<bool>(rig.world().send(rig.other, "Hit")); }) ==
          "now now now now now now now no");
}

TEST_CASE("observers cannot be changed in a parallel tick") {
    CHECK(timings([](CallSites& rig) {
              return static_cast<bool>(rig.world().remove_observer(rig.observer));
          }) == "now now now now now now no no");
    CHECK(timings([](CallSites& rig) { return static_cast<bool>(rig.observer.watch(rig.other)); }) ==
          "now now now now no now no no");
}

}  // namespace
}  // namespace graft::testing

// Observers that are destroyed while their world is at work.
#include <array>
#include <cstddef>
#include <functional>
#include <new>
#include <span>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <graft/observer.hpp>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

struct HookedObserver : Observer {
    void before_tick(Time /*dt*/) override { reach("before_tick"); }
    void on_trace(const Trace& /*trace*/) override {
        ++traces;
        reach("on_trace");
    }
    void after_tick() override { reach("after_tick"); }
    void on_tree_changed(TreeId /*tree*/, std::span<const NodeIndex> /*kept*/) override {
        reach("on_tree_changed");
    }
    void on_reload(const ReloadReport& /*report*/) override { reach("on_reload"); }

    void reach(const std::string& hook) const {
        if (on_hook != nullptr) {
            (*on_hook)(hook);
        }
    }

    const std::function<void(const std::string&)>* on_hook = nullptr;
    int traces = 0;
};

/// Wipes its observer once that is destroyed, so that any later use crashes on every run.
class ObserverBox {
public:
    ObserverBox() = default;
    ObserverBox(const ObserverBox&) = delete;
    ObserverBox& operator=(const ObserverBox&) = delete;
    ~ObserverBox() { destroy(); }

    [[nodiscard]] HookedObserver* get() const { return observer_; }
    void create() { observer_ = ::new (bytes_.data()) HookedObserver; }
    void destroy() {
        if (observer_ != nullptr) {
            std::exchange(observer_, nullptr)->~HookedObserver();
            bytes_.fill(std::byte{0});
        }
    }

private:
    alignas(HookedObserver) std::array<std::byte, sizeof(HookedObserver)> bytes_{};
    HookedObserver* observer_ = ::new (bytes_.data()) HookedObserver;
};

TEST_CASE("the jobs of a parallel tick may destroy observers, all at once") {
    std::array<ObserverBox, 256> doomed;
    HookedObserver survivor;
    Rig rig;
    rig.registry.action("Close", [&](EntityId entity, Context& context) {
        doomed.at(static_cast<std::size_t>(entity)).destroy();
        return context.world().is_held() ? Status::Failure : Status::Running;
    });
    const TreeId tree = *rig.load(tree_of(R"({"type": "Close"})"));
    World<>& world = rig.world();
    for (std::size_t index = 0; index < doomed.size(); ++index) {
        rig.agent = world.spawn(tree, EntityId{index});
        world.add_observer(*doomed[index].get());
        doomed[index].get()->watch(rig.agent);
    }
    world.add_observer(survivor);
    survivor.watch(rig.agent);
    world.tick_parallel(0.1, [](std::size_t count, const auto& job) {
        std::vector<std::thread> threads;
        threads.reserve(count);
        for (std::size_t index = 0; index < count; ++index) {
            threads.emplace_back(job, index);
        }
        for (std::thread& thread : threads) {
            thread.join();
        }
    });
    CHECK(survivor.traces == 1);

    // A new observer at the same address inherits no agent.
    doomed[0].create();
    int traces = 0;
    const std::function<void(const std::string&)> count = [&](const std::string& hook) {
        traces += hook == "on_trace" ? 1 : 0;
    };
    doomed[0].get()->on_hook = &count;
    world.add_observer(*doomed[0].get());
    world.reset(world.agents()[0]);
    CHECK(traces == 0);
}

TEST_CASE("an observer may be destroyed by any of its own hooks, or by another's") {
    for (const std::string site : {"before_tick", "on_trace", "after_tick", "on_tree_changed", "on_reload"}) {
        std::array<ObserverBox, 2> doomed;
        HookedObserver survivor;
        const std::function<void(const std::string&)> destroy = [&](const std::string& hook) {
            if (hook == site) {
                doomed[0].destroy();
                doomed[1].destroy();
            }
        };
        doomed[0].get()->on_hook = &destroy;
        Rig rig;
        rig.start(tree_of(R"({"type": "Run"})"));
        for (HookedObserver* observer : {doomed[0].get(), doomed[1].get(), &survivor}) {
            rig.world().add_observer(*observer);
            observer->watch(rig.agent);
        }
        rig.tick();
        rig.edit(tree_of(R"({"type": "Walk"})"));
        rig.tick();
        CHECK(doomed[0].get() == nullptr);
        CHECK(survivor.traces == 3);
    }
}

TEST_CASE("an observer cannot leave for another world during its own world's parallel tick") {
    Rig other;
    Observer observer;
    Rig rig;
    rig.start(tree_of(R"({"type": "Run"})"));
    rig.world().add_observer(observer);
    rig.world().tick_parallel(0.1, [&](std::size_t /*count*/, const auto& /*job*/) {
        CHECK(other.world().add_observer(observer).error() == Error::Busy);
    });
    CHECK(observer.world() == &rig.world());
}

}  // namespace
}  // namespace graft::testing

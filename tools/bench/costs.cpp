#include "costs.hpp"

#include <cstring>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include <graft/observer.hpp>

#include "creature_nodes.hpp"
#include "crowd.hpp"
#include "timing.hpp"

namespace bench {

namespace {

constexpr std::size_t crowd_size = 10'000;

std::string repeated(const std::string& item, std::size_t times) {
    std::string list = item;
    for (std::size_t count = 1; count < times; ++count) {
        list += ",\n" + item;
    }
    return list;
}

/// Ten nodes, with a cooldown, a guard, expressions, a wait and a key.
std::string big_branch(int work_length) {
    return R"({ "type": "Cooldown", "params": { "seconds": 1 }, "child":
      { "type": "MemSequence", "abort": "both", "blackboard": { "done": { "type": "int" } }, "children": [
        { "type": "Check", "params": { "expr": "done < 100 && health > 0" } },
        { "type": "Inverter", "child": { "type": "Never" } },
        { "type": "Step", "params": { "tag": 1 } },
        { "type": "LimitTime", "params": { "seconds": 5 }, "child":
          { "type": "Work", "params": { "tag": 2, "length": )" +
           std::to_string(work_length) + R"( } } },
        { "type": "WaitTime", "params": { "seconds": 0.5 } },
        { "type": "Set", "params": { "key": "done", "value": { "expr": "done + 1" } } } ] } })";
}

/// The edit adds a branch at the front, which moves all state, and changes a number in the next.
std::string big_tree(std::size_t nodes, bool edited) {
    const std::string first = edited ? big_branch(20) + ',' + big_branch(31) : big_branch(30);
    return R"({ "blackboard": { "health": { "type": "int", "default": 100 } },
      "root": { "type": "RandomSelector", "children": [)" +
           first + ',' + repeated(big_branch(30), (nodes / 10) - 1) + "] } }";
}

void spawn_all(graft::World<Creature*>& world, graft::TreeId tree, std::vector<Creature>& creatures) {
    std::uint64_t seed = 0;
    for (Creature& creature : creatures) {
        world.spawn(tree, &creature, {.seed = ++seed});
    }
}

}  // namespace

double spawn_ns() {
    return median_of(9, [] {
        const std::unique_ptr<Crowd> crowd = guard_workload.with_graft(crowd_size);
        return cpu_ns([&] { crowd->spawn(); }) / crowd_size;
    });
}

double expression_ns() {
    constexpr std::size_t checks = 100;
    std::vector<Creature> creatures(crowd_size);
    graft::World world{creature_registry()};
    // A key that is read and then changed makes each tick test them all. That, and the tick's own cost, count
    // against the checks.
    const std::string text =
        R"({ "blackboard": { "health": { "type": "int", "default": 20 }, "ammo": { "type": "int", "default": 6 }, "turn": { "type": "int" } },
      "root": { "type": "Sequence", "children": [
            { "type": "Check", "params": { "expr": "turn >= 0" } },
            { "type": "Set", "params": { "key": "turn", "value": { "expr": "turn + 1" } } }, )" +
        repeated(R"({ "type": "Check", "params": { "expr": "health < 30 && ammo > 0" } })", checks) + "] } }";
    spawn_all(world, loaded(world.load_text("checks.tree.json", text)), creatures);
    return median_of(9, [&] { return cpu_ns([&] { world.tick(frame_seconds); }) / (crowd_size * checks); });
}

EditCost edit_cost(std::size_t nodes, std::size_t agents) {
    std::vector<double> loads;
    std::vector<double> reloads;
    const std::string before = big_tree(nodes, false);
    const std::string after = big_tree(nodes, true);
    for (int count = 0; count < 5; ++count) {
        std::vector<Creature> creatures(agents);
        graft::World world{creature_registry()};
        graft::TreeId tree;
        loads.push_back(cpu_ns([&] { tree = loaded(world.load_text("big.tree.json", before)); }));
        spawn_all(world, tree, creatures);
        world.tick(frame_seconds);
        reloads.push_back(cpu_ns([&] { loaded(world.load_text("big.tree.json", after)); }));
    }
    return {median(loads), median(reloads)};
}

WatchCost watch_cost() {
    const std::unique_ptr<Crowd> crowd = guard_workload.with_graft(crowd_size);
    crowd->spawn();
    const std::vector<graft::AgentId> agents = crowd->world()->agents();
    const auto frame_ns = [&](std::size_t watched) {
        graft::Observer observer;
        crowd->world()->add_observer(observer);
        for (const graft::AgentId agent : std::span{agents}.first(watched)) {
            observer.watch(agent);
        }
        crowd->sense();
        return cpu_ns([&] { crowd->tick(); }) / crowd_size;
    };
    std::vector<double> none;
    std::vector<double> one;
    std::vector<double> counting;
    for (int frame = 0; frame < 200; ++frame) {
        none.push_back(frame_ns(0));
        one.push_back(frame_ns(1));
        crowd->world()->count_runs(true);
        counting.push_back(frame_ns(0));
        crowd->world()->count_runs(false);
    }
    return {median(none), median(one), median_of(9, [&] { return frame_ns(crowd_size); }), median(counting)};
}

SnapshotCost snapshot_cost(const Workload& workload) {
    const std::unique_ptr<Crowd> crowd = workload.with_graft(workload.agents);
    graft::WorldBase& world = *crowd->world();
    crowd->spawn();
    for (int frame = 0; frame < 100; ++frame) {
        crowd->sense();
        crowd->hand_over();
        crowd->tick();
    }
    graft::Snapshot snapshot;
    world.take_snapshot(snapshot);
    const std::vector<std::byte> source(snapshot.size(), std::byte{1});
    std::vector<std::byte> target(snapshot.size());
    // Through a volatile pointer, or the compiler could leave out a copy that nothing reads.
    std::byte* volatile const destination = target.data();
    const auto typical = [](const auto& work) { return median_of(31, [&] { return cpu_ns(work); }); };
    return {snapshot.size(), typical([&] { world.take_snapshot(snapshot); }),
            typical([&] { world.restore(snapshot); }),
            typical([&] { std::memcpy(destination, source.data(), source.size()); }),
            typical([&] { std::ignore = world.state_hash(); })};
}

}  // namespace bench

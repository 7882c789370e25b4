#include "growth.hpp"

#include <string>
#include <vector>

#include <spdlog/fmt/fmt.h>

#include "creature_nodes.hpp"
#include "crowd.hpp"
#include "timing.hpp"

namespace bench {

namespace {

constexpr std::size_t large_crowd = 100'000;

void print_figure(std::string_view what, double figure) {
    fmt::print("{:<72}{:>8.1f}\n", what, figure);
}

/// Returns the median ratio of the times that the two take, in turns.
template <class First, class Second>
double ratio_of(int turns, const First& first, const Second& second) {
    return median_of(turns, [&] {
        const double first_ns = cpu_ns(first);
        return first_ns / cpu_ns(second);
    });
}

void print_saves() {
    const std::unique_ptr<Crowd> crowd = boss_workload.with_graft(large_crowd);
    const auto frame_ns = [&] {
        crowd->sense();
        return cpu_ns([&] {
            crowd->hand_over();
            crowd->tick();
        });
    };
    const auto mean_frame_ns = [&] {
        constexpr int frames = 48;
        double ns = 0;
        for (int frame = 0; frame < frames; ++frame) {
            ns += frame_ns();
        }
        return ns / frames;
    };
    crowd->spawn();
    const double tick_ns = median_of(3, mean_frame_ns);
    std::vector<std::byte> save;
    print_figure("Saving 100,000 bosses, in ticks of that world",
                 median_of(5, [&] { return cpu_ns([&] { save = crowd->save(); }); }) / tick_ns);
    print_figure("Loading them", median_of(5, [&] { return cpu_ns([&] { crowd->load(save); }); }) / tick_ns);
    print_figure("Bytes of save for each", static_cast<double>(save.size()) / large_crowd);
}

void print_loads() {
    const auto load = [](int files) {
        graft::World world{creature_registry(), {.hot_reload = true}};
        for (int index = 0; index < files; ++index) {
            loaded(
                world.load_text(std::to_string(index) + ".tree.json", R"({ "root": { "type": "Roam" } })"));
        }
    };
    print_figure("Loading 5,000 trees, over loading 500",
                 ratio_of(5, [&] { load(5'000); }, [&] { load(500); }));
}

void print_sleepers() {
    Creature creature;
    graft::World world{creature_registry()};
    const auto waiting_for = [&](const std::string& event) {
        return loaded(world.load_text(event + ".tree.json", R"({
            "globals": { "alarm": { "type": "bool" }, "hour": { "type": "float" } },
            "root": { "type": "MemSequence", "abort": "self", "children": [
                { "type": "Check", "params": { "expr": "!alarm" } },
                { "type": "WaitEvent", "params": { "event": ")" +
                                                                event + R"(" } } ] } })"));
    };
    const graft::TreeId bystanders = waiting_for("Hit");
    const graft::TreeId listeners = waiting_for("Bell");
    std::vector<graft::AgentId> ten;
    for (std::size_t index = 0; index < large_crowd; ++index) {
        if (index % (large_crowd / 10) == 0) {
            ten.push_back(world.spawn(listeners, &creature));
        } else {
            world.spawn(bystanders, &creature);
        }
    }

    const auto ticks_after = [&](const auto& change) {
        return [&world, change] {
            for (int frame = 0; frame < 50; ++frame) {
                change();
                world.tick(frame_seconds);
            }
        };
    };
    const auto write_hour = [&] { world.globals().set("hour", world.now()); };
    print_figure("A tick of 100,000 sleepers after a write to a global that none reads",
                 ratio_of(9, ticks_after(write_hour), ticks_after([] {})));
    const auto broadcast = [&] {
        world.broadcast(bystanders, "Bell");
        world.broadcast(listeners, "Bell");
    };
    const auto send_ten = [&] {
        for (const graft::AgentId agent : ten) {
            world.send(agent, "Bell");
        }
    };
    print_figure("A broadcast that 10 of them wait for, over 10 sends, each with its tick",
                 ratio_of(9, ticks_after(broadcast), ticks_after(send_ten)));
}

}  // namespace

void print_growth() {
    print_saves();
    print_loads();
    print_sleepers();
}

}  // namespace bench

// Prints what must be the same on every platform. compare.sh runs it on two.
// usage: graft_lockstep write|read FOLDER
#include <cstdint>
#include <iostream>
#include <string>
#include <string_view>

#include <graft/graft.hpp>

#include "support/crowd.hpp"

namespace graft::testing {
namespace {

constexpr std::uint64_t rounds = 12;
constexpr std::uint64_t turns = 100;

/// Every function and operator feeds its own next result, so one wrong bit soon changes all.
constexpr const char* arithmetic = R"json({
  "blackboard": { "x": { "type": "float", "default": 0.3 }, "y": { "type": "float", "default": 1e-310 }, "n": { "type": "int" },
                  "p": { "type": "vec3", "default": [0.1, 2.7, -3e-3] }, "q": { "type": "vec3" }, "who": { "type": "entity" },
                  "list": { "type": "float[]", "default": [0.1, 0.7, 1e23] }, "now": { "type": "float" }, "dt": { "type": "float" } },
  "root": { "type": "MemSequence", "children": [
    { "type": "ReadClock" },
    { "type": "Set", "params": { "key": "x", "value": { "expr":
      "sqrt(abs(x * y + 0.1)) * 3.7 - pow(abs(x) + 0.01, random(-2, 2.5)) + exp(min(x, 3) / 7) + lerp(x, p.y, 0.37) * dt" } } },
    { "type": "Set", "params": { "key": "y", "value": { "expr":
      "curve(x, -5, 0.3, 0.7, -1.1, 9, 2.9) + distance(p, q) / (1 + max(y * y, 1e-320)) - list[n % 2] * now() / now" } } },
    { "type": "Set", "params": { "key": "n", "value": { "expr": "abs(n * 6364136223846793005 + floor(y * 1e9) + count(list))" } } },
    { "type": "Set", "params": { "key": "x", "value": { "expr": "clamp(x - floor(x) + y * 1e-3, -50, 50)" } } },
    { "type": "Set", "params": { "key": "who", "value": { "expr": "x > y || !(n >= 0) ? self() : none" } } },
    { "type": "RandomSelector", "children": [
      { "type": "WaitTime", "weight": { "expr": "abs(x)" }, "params": { "seconds": { "expr": "abs(y) / 100" } } },
      { "type": "AlwaysSuccess", "weight": 7.3 } ] } ] } })json";

/// Writes the world's save, or loads the one that another platform has written.
bool exchange_save(World<>& world, std::string_view verb, const std::string& file) {
    if (verb == "write") {
        return static_cast<bool>(write_save_file(file, world.save().bytes()));
    }
    world.discard_agents();
    return static_cast<bool>(world.load_save(read_save_file(file).bytes(), {.has_saved_requests = true}));
}

bool play_arithmetic(std::string_view verb, const std::string& folder) {
    Registry<> registry;
    // These go through inline functions, which this program compiles with -ffast-math.
    registry.action("ReadClock", [](Context& context) {
        context.blackboard().set("now", context.now());
        context.blackboard().set("dt", context.dt());
    });
    World<> world{registry};
    const LoadResult tree = world.load_text("arithmetic.tree.json", arithmetic);
    std::cerr << tree.diagnostics();
    for (std::uint64_t entity = 1; entity <= 20; ++entity) {
        world.spawn(*tree, EntityId{entity});
    }
    bool is_fine = static_cast<bool>(tree);
    for (std::int64_t tick = 1; tick <= 5000; ++tick) {
        world.tick(Time{1'000'003 * (1 + (tick % 29))});
        is_fine = is_fine && (tick != 2500 || exchange_save(world, verb, folder + "/arithmetic.save"));
        // A division that has become a multiplication is wrong by a bit for many times.
        is_fine = is_fine && to_seconds(Time{tick * Time::period::den}) == static_cast<double>(tick);
        if (tick % 500 == 0) {
            std::cout << "arithmetic " << world.state_hash() << '\n';
        }
    }
    return is_fine;
}

bool play_random_trees(std::uint64_t round, std::string_view verb, const std::string& folder) {
    Dice dice{round};
    TreeFiles files = random_trees(dice);
    Crowd crowd{files, 12};
    std::uint64_t calls = 0;
    bool is_fine = true;
    for (std::uint64_t turn = 1; turn <= turns; ++turn) {
        if (dice.one_in(25)) {
            edit_at_random(files, dice);
            crowd.reload(files);
        }
        calls ^= detail::name_hash(crowd.play_turn(dice.bits()));
        if (turn == turns / 2) {
            is_fine = exchange_save(crowd.world(), verb, folder + '/' + std::to_string(round) + ".save");
        }
    }
    std::cout << "round " << round << ' ' << calls << ' ' << crowd.world().state_hash() << '\n';
    return is_fine;
}

}  // namespace
}  // namespace graft::testing

// NOLINTNEXTLINE(bugprone-exception-escape): a Crowd's mistakes end the program.
int main(int count, char** words) {
    bool is_fine = count == 3 && graft::testing::play_arithmetic(words[1], words[2]);
    for (std::uint64_t round = 1; is_fine && round <= graft::testing::rounds; ++round) {
        is_fine = graft::testing::play_random_trees(round, words[1], words[2]);
    }
    return is_fine ? 0 : 1;
}

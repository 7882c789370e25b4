#include "support/twin_game.hpp"

#include <array>
#include <stdexcept>
#include <string_view>
#include <tuple>
#include <utility>

#include "support/twins.hpp"

namespace graft::testing {

namespace {

struct TwinNames {
    std::string_view builtin;
    std::string_view twin;
};

constexpr std::array twin_names{TwinNames{"Cooldown", "Recharge"}, TwinNames{"LimitRuns", "Allowance"},
                                TwinNames{"ParallelThreshold", "Quorum"}};

/// `shape` draws the nodes and `tuning` their numbers, so another tuning is an edit that keeps every node.
struct TwinTreeWriter {
    std::string node(int depth) {
        switch (depth == 0 ? 0 : shape.below(9)) {
            case 0:
                return leaf();
            case 1:
            case 2:
                return decorator(depth);
            case 3:
            case 4:
                return threshold(depth);
            case 5:
            case 6:
                return guarded(depth);
            default:
                break;
        }
        const std::string type = shape.one_of(
            {"MemSelector", "MemSelector", "MemSequence", "Sequence", "Selector", "PrioritySelector"});
        return R"({"type": ")" + type + "\", " + children(depth);
    }

    std::string check() {
        return R"({"type": "Check", "params": {"expr": ")" +
               std::string{shape.one_of({"a", "b", "!a", "!b", "n > 1"})} + "\"}}";
    }

    std::string leaf() {
        if (shape.one_in(4)) {
            return check();
        }
        if (shape.one_in(2)) {
            return R"({"type": "WaitTime", "params": {"seconds": )" + number({"0.2", "0.5", "1.5"}) + "}}";
        }
        return shape.one_of({R"({"type": "AlwaysRunning"})", R"({"type": "AlwaysFailure"})",
                             R"({"type": "AlwaysSuccess"})", R"({"type": "Gamble"})",
                             R"({"type": "Set", "params": {"key": "a", "value": false}})"});
    }

    std::string number(std::initializer_list<const char*> choices) {
        return shape.one_in(5) ? R"({"key": "n"})" : tuning.one_of(choices);
    }

    /// The blanks make both names take the same room.
    [[nodiscard]] std::string opening(const TwinNames& names) const {
        const std::string name{has_twins ? names.twin : names.builtin};
        return R"({"type": ")" + name + "\"," + std::string(20 - name.size(), ' ');
    }

    std::string decorator(int depth) {
        const std::string head =
            shape.one_in(3)
                ? opening(twin_names[1]) + R"("params": {"count": )" + number({"1", "2", "5"})
                : opening(twin_names[0]) + R"("params": {"seconds": )" + number({"0", "0.4", "1"});
        return head + R"(}, "child": )" + (shape.one_in(2) ? guarded(depth - 1) : node(depth - 1)) + '}';
    }

    std::string threshold(int depth) {
        std::string text = opening(twin_names[2]) + (shape.one_in(3) ? R"("abort": "self", )" : "");
        text += R"("params": {"wait_for_all": )" + std::string{shape.one_in(4) ? "true" : "false"};
        for (const std::string param : {"successes", "failures"}) {
            text += shape.one_in(3) ? "" : ", \"" + param + "\": " + number({"1", "2"});
        }
        return text + "}, " + children(depth);
    }

    std::string guarded(int depth) {
        const std::string abort = shape.one_of({"both", "lower_priority"});
        const std::string guard = check();
        return R"({"type": "MemSequence", "abort": ")" + abort + R"(", "children": [)" + guard + ", " +
               node(depth > 0 ? depth - 1 : 0) + "]}";
    }

    std::string children(int depth) {
        std::string text = R"("children": [)" + node(depth - 1);
        for (std::size_t more = 1 + shape.below(2); more > 0; --more) {
            text += ",\n" + node(depth - 1);
        }
        return text + "]}";
    }

    Dice shape;
    Dice tuning;
    bool has_twins;
};

}  // namespace

Registry<> TwinGame::types() {
    Registry<> registry;
    add_twins(registry);
    registry.action("Gamble", [](Context& context) {
        return static_cast<Status>(static_cast<int>(context.random() * 3));
    });
    return registry;
}

TwinGame::TwinGame(std::uint64_t seed, bool has_twins)
    : world(types(), {.files = files, .on_log = [](LogLevel /*level*/, std::string_view /*text*/) {}}),
      seed_(seed),
      has_twins_(has_twins),
      dice_(~seed) {
    write_tree(seed);
    const LoadResult loaded = world.load("main.tree.json");
    diagnostics = loaded.diagnostics();
    if (!loaded) {
        throw std::runtime_error(diagnostics.to_string());
    }
    agent = world.spawn(*loaded, EntityId{1}, {.seed = seed});
}

void TwinGame::write_tree(std::uint64_t tuning) {
    TwinTreeWriter writer{Dice{seed_}, Dice{tuning}, has_twins_};
    std::string branches = writer.decorator(3);
    branches += ",\n" + writer.node(3);
    branches += ",\n" + writer.threshold(2);
    files->write("main.tree.json",
                 R"({"blackboard": {"a": {"type": "bool"}, "b": {"type": "bool"}, "n": {"type": "int"}},
                     "root": {"type": "MemSelector", "children": [)" +
                     branches + R"(, {"type": "WaitTime", "params": {"seconds": 2}}]}})");
}

void TwinGame::play_turn() {
    const Blackboard keys = world.blackboard(agent);
    const std::size_t draw = dice_.below(60);
    if (draw < 10) {
        const char* const key = draw < 5 ? "a" : "b";
        keys.set(key, keys.get<bool>(key) == false);
    } else if (draw < 12) {
        keys.set("n", dice_.below(4));
    } else if (draw == 12) {
        world.reset(agent);
    } else if (draw == 13) {
        write_tree(dice_.bits());
        std::ignore = world.reload();
    } else if (draw == 14) {
        Snapshot snapshot;
        world.take_snapshot(snapshot);
        world.restore(snapshot);
    }
    world.tick(0.1);
}

std::string TwinGame::with_builtin_names(std::string text) {
    for (const auto& [builtin, twin] : twin_names) {
        for (std::size_t at = text.find(twin); at != std::string::npos; at = text.find(twin, at)) {
            text.replace(at, twin.size(), builtin);
        }
    }
    return text;
}

}  // namespace graft::testing

// Trees whose leaves mostly do the same, so that their agents follow routines, against the same trees ticked
// whole.
#include <array>
#include <stdexcept>

#include "base/exceptions.hpp"
#include "base/generator.hpp"
#include "game/game_trees.hpp"
#include "properties/random_seeds.hpp"
#include "world/core/world_core.hpp"

namespace graft::testing::terse {

namespace {

const std::string steady_keys = R"("a": {"type": "int"}, "b": {"type": "int"})";
const std::string outer_keys = R"("shared": {"s": {"type": "int"}}, "globals": {"g": {"type": "int"}})";

std::string any_key(Dice& dice) {
    return dice.one_of({"a", "b", "s", "g"});
}

std::string any_test(Dice& dice) {
    return any_key(dice) + dice.one_of({" > 0", " != 1", " < 2 && now() > 1", " == a"});
}

std::string steady_leaf(const std::string& type, Dice& dice) {
    return leaf(type, R"("number": )" + std::to_string(dice.below(1000)) + R"(, "out": {"key": ")" +
                          any_key(dice) + R"("})");
}

std::string steady_condition(Dice& dice) {
    return dice.one_in(3) ? steady_leaf("Feels", dice) : holds(any_test(dice));
}

std::string steady_tree(Dice& dice, int depth, bool may_call);

std::string steady_node(Dice& dice, int depth, bool may_call) {
    const auto below = [&] { return steady_tree(dice, depth - 1, may_call); };
    const auto transition = [&](const std::string& to) {
        return R"({"when": ")" + any_test(dice) + R"(", "after": 0.2, "to": ")" + to + R"("})";
    };
    switch (depth > 0 ? dice.below(11) : 11 + dice.below(3)) {
        case 0:
        case 1:
            return list(dice.one_of({"MemSelector", "Selector", "Sequence", "Parallel"}), {below(), below()});
        case 2:
        case 3:
            return list("MemSequence", {steady_condition(dice), steady_condition(dice), below()},
                        dice.one_of({R"("abort": "both")", R"("abort": "lower_priority")"}));
        case 4:
            return machine({state("x", R"("child": )" + below(), {transition("y")}),
                            state("y", R"("child": )" + below(), {transition("x")})});
        case 5:
            return around("RestartOnChange", below(), R"("value": {"key": ")" + any_key(dice) + R"("})");
        case 6:
            return around(dice.one_of({"Cooldown", "LimitTime", "Every"}), below(), R"("seconds": 1.5)");
        case 7:
            return around("Token", below(), R"("name": "place")");
        case 8:
            return around(dice.one_of({"Repeat", "Uninterruptible", "Inverter"}), below());
        case 9:
            return list("PrioritySelector", {with(below(), R"("weight": {"key": "a"})"), below()},
                        R"("params": {"rescore": 0})");
        case 10:
            return may_call ? use("sub", R"("a": 1, "b": {"expr": "a + s"})") : steady_condition(dice);
        case 11:
            return pause;
        default:
            return steady_leaf("Toils", dice);
    }
}

std::string steady_tree(Dice& dice, int depth, bool may_call) {
    const std::string node = steady_node(dice, depth, may_call);
    const std::string timing =
        dice.one_of({R"("interval": 0)", R"("interval": 0.5)", R"("interval": 1, "on_start": true)"});
    return dice.one_in(5) ? with(node, R"("services": [)" + with(steady_leaf("Looks", dice), timing) + ']')
                          : node;
}

/// Three agents, whose leaves now and then write a key by one of the ways that there are, throw, or give
/// another result.
class SteadyGame : public Rig {
public:
    SteadyGame(const std::string& main, const std::string& sub) {
        const auto declare = [this](auto add, auto result_of) {
            add([this, result_of](EntityId entity, Context& context, int number,
                                  int& out) { return result_of(call(entity, context, number, out)); },
                param<int>("number"), output<int>("out"));
        };
        declare([this](auto... parts) { registry.action("Toils", parts...); },
                [](std::uint64_t fate) {
                    return std::array{Status::Success, Status::Failure,
                                      Status::Running}[std::min<std::size_t>(fate % 6, 2)];
                });
        declare([this](auto... parts) { registry.condition("Feels", parts...); },
                [](std::uint64_t fate) { return fate % 3 != 0; });
        declare([this](auto... parts) { registry.service("Looks", parts...); },
                [](std::uint64_t /*fate*/) {});
        files->write("sub", sub);
        start(main, {.group = GroupId{1}});
        world().spawn(tree, EntityId{2}, {.group = GroupId{1}});
        world().spawn(tree, EntityId{3});
    }

    /// Returns the number of agents that have a routine.
    std::size_t play_turn(Dice dice) {
        const AgentId anyone = world().agents()[dice.below(3)];
        if (dice.one_in(8)) {
            world().blackboard(anyone).set(any_key(dice), dice.below(3));
        }
        if (dice.one_in(8)) {
            world().broadcast(tree, "Bell");
        }
        if (dice.one_in(16)) {
            world().send(anyone, "Knock");
        }
        world().tick(0.1);
        std::size_t routines = 0;
        for_each_agent([&](detail::Agent each) { routines += each.slot().has_routine; });
        return routines;
    }

    template <class Visit>
    void for_each_agent(const Visit& visit) {
        WorldBase& base = world();
        detail::Access::core(base).population().agents.for_each(visit);
    }

private:
    /// Returns a number that stays the same for a second.
    std::uint64_t call(EntityId entity, Context& context, int number, int& out) {
        const std::uint64_t caller =
            detail::combine(static_cast<std::uint64_t>(entity), static_cast<std::uint64_t>(number));
        std::string token =
            std::to_string(number) + (context.is_starting() ? '+' : '=') + std::to_string(out);
        for (const Event& event : context.events()) {
            token += event.name();
        }
        note(token);
        Dice whim{detail::combine(caller, static_cast<std::uint64_t>(context.time().count()))};
        const int value = static_cast<int>(whim.below(3));
        switch (whim.below(60)) {
            case 0:
                out = value;
                break;
            case 1:
                context.blackboard().set(any_key(whim), value);
                break;
            case 2:
                world().blackboard(context.agent()).set(any_key(whim), value);
                break;
            case 3:
                world().blackboard(agent).set(any_key(whim), value);
                break;
            case 4:
                world().shared(GroupId{1}).set("s", value);
                break;
            case 5:
                context.send(context.agent(), "Knock");
                break;
            case 6:
                if (detail::catches_exceptions()) {
                    throw std::runtime_error{"bad luck"};
                }
                break;
            default:
                break;
        }
        return detail::combine(caller, static_cast<std::uint64_t>(context.now()));
    }
};

TEST_CASE("following a routine changes nothing, whatever its calls do") {
    std::size_t routines = 0;
    for_random_seeds([&](Dice& dice) {
        const std::string main = file_of(steady_tree(dice, 4, true), steady_keys, outer_keys);
        const std::string sub = file_of(steady_tree(dice, 2, false), steady_keys, outer_keys);
        SteadyGame plain{main, sub};
        SteadyGame whole{main, sub};
        for (int turn = 0; turn < 150; ++turn) {
            whole.for_each_agent([](detail::Agent agent) { agent.wake(); });
            const std::uint64_t seed = dice.bits();
            routines += plain.play_turn(Dice{seed});
            whole.play_turn(Dice{seed});
            REQUIRE(plain.take_trace() == whole.take_trace());
            REQUIRE(plain.world().state_hash() == whole.world().state_hash());
        }
    });
    CHECK(routines > 300);
}

}  // namespace

}  // namespace graft::testing::terse

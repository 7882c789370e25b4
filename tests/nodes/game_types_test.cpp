// A game's own structs: actions with state, decorators, composites and value types.
#include <cstdint>

#include "support/rig.hpp"

namespace graft::testing {

namespace {

/// Counts the live objects through a pointer's use count.
struct Speak {
    Param<std::string> word;
    Output<std::string> said;
    std::shared_ptr<int> token;

    struct State {
        std::string text = "longer than any small-string buffer:";
        std::shared_ptr<int> token;
    };
    struct Memory {
        int starts = 0;
    };

    void start(State& state, Memory& memory) const {
        state.token = token;
        state.text += std::to_string(++memory.starts);
    }
    Status tick(Context& context, State& state) const {
        state.text += word.get(context);
        said.set(context, state.text.substr(state.text.find(':') + 1));
        return context.has_event("Done") ? Status::Success : Status::Running;
    }
};

struct Gate {
    Param<bool> open;

    Status tick(Context& context, Child child) const {
        return open.get(context) ? child.tick() : Status::Failure;
    }
};

/// Runs one child each time it starts, taking turns.
struct RoundRobin {
    struct Memory {
        std::size_t turn = 0;
    };

    Status tick(Children children, Memory& memory) const {
        const Status status = children[memory.turn].tick();
        if (status != Status::Running) {
            memory.turn = (memory.turn + 1) % children.size();
        }
        return status;
    }
    void reloaded(Memory& memory, const ChildMap& moved) const {
        memory.turn = moved(memory.turn).value_or(0);
    }
};

/// Ticks each child until it has finished, with no state of its own.
struct AllOnce {
    Rig* rig = nullptr;

    [[nodiscard]] Status tick(Children children) const {
        for (const Child child : children) {
            if (child.status().value_or(Status::Running) == Status::Running) {
                child.tick();
            }
        }
        return children.running() ? Status::Running : Status::Success;
    }
    void halt(HaltReason reason) const { rig->note(std::string{to_string(reason)}); }
};

enum class Stance : std::uint8_t { Stand, Crouch };

void serialize(Archive& archive, Stance& stance) {
    archive.choice(stance, {"stand", "crouch"});
}

struct Order {
    std::string target;
    Stance stance = Stance::Stand;
    std::vector<Vec3> route;

    void serialize(Archive& archive) {
        archive.field("target", target);
        archive.field("stance", stance);
        archive.field("route", route);
    }
    friend bool operator==(const Order&, const Order&) = default;
};

std::string parent_of(const std::string& type, const std::string& children) {
    return tree_of(R"({"type": ")" + type + R"(", "children": [)" + children + "]}");
}

}  // namespace

TEST_CASE("State lives from start to end, through reloads, and Memory until a reset") {
    const auto token = std::make_shared<int>();
    Rig rig;
    rig.registry.action<Speak>("Speak", {{}, {}, token})
        .param("word", &Speak::word)
        .output("said", &Speak::said);
    const auto speaking = [](const std::string& word, const std::string& more_keys = "") {
        return tree_of(R"({"type": "Speak", "params": {"said": {"key": "said"}, "word": ")" + word + "\"}}",
                       more_keys + R"("said": {"type": "string"})");
    };
    const auto said_next = [&] {
        rig.tick();
        return rig.keys().get<std::string>("said").value_or("");
    };
    rig.start(speaking("a"));
    const long without_state = token.use_count();
    const auto live_states = [&] { return token.use_count() - without_state; };
    CHECK(said_next() == "1a");
    CHECK(live_states() == 1);

    rig.edit(speaking("b", R"("moves_the_state": {"type": "vec3"}, )"));
    CHECK(live_states() == 1);
    rig.world().send(rig.agent, "Done");
    CHECK(said_next() == "1ab");
    CHECK(live_states() == 0);
    CHECK(said_next() == "2b");

    rig.world().reset(rig.agent);
    CHECK(live_states() == 0);
    CHECK(said_next() == "1b");
    rig.world().remove(rig.agent);
    CHECK(live_states() == 0);
}

TEST_CASE("Graft halts the child that a game's decorator leaves running") {
    Rig rig;
    rig.registry.decorator<Gate>("Gate").param("open", &Gate::open);
    rig.start(tree_of(R"({"type": "Gate", "params": {"open": {"key": "open"}}, "child": {"type": "Run"}})",
                      R"("open": {"type": "bool", "default": true})"));
    CHECK(rig.tick() == "+Run");
    rig.edit(tree_of(R"({"type": "Gate", "params": {"open": {"key": "open"}}, "child": {"type": "Walk"}})",
                     R"("open": {"type": "bool", "default": true})"));
    CHECK(rig.tick() == "-Run +Walk");
    rig.keys().set("open", false);
    CHECK(rig.tick() == "-Walk");
    CHECK(rig.status() == Status::Failure);
}

TEST_CASE("Child::status follows each child through a reload, and children are halted before their parent") {
    Rig rig;
    rig.registry.composite<AllOnce>("AllOnce", {&rig});
    rig.start(parent_of("AllOnce", R"({"type": "Act"}, {"type": "Run"})"));
    CHECK(rig.tick() == "Act +Run");
    rig.edit(parent_of("AllOnce", R"({"type": "Walk"}, {"type": "Run"}, {"type": "Act"})"));
    CHECK(rig.tick() == "+Walk Run");
    rig.world().reset(rig.agent);
    CHECK(rig.take_trace() == "-Walk -Run reset");
    CHECK(rig.tick() == "+Walk +Run Act");
}

TEST_CASE("a ChildMap tells a composite where its remembered child went") {
    Rig rig;
    rig.registry.composite<RoundRobin>("RoundRobin");
    rig.start(parent_of("RoundRobin", R"({"type": "Act"}, {"type": "Run"})"));
    CHECK(rig.tick() == "Act");
    CHECK(rig.tick() == "+Run");
    rig.edit(parent_of("RoundRobin", R"({"type": "Walk"}, {"type": "Act"}, {"type": "Run"})"));
    CHECK(rig.tick() == "Run");
    rig.edit(parent_of("RoundRobin", R"({"type": "Walk"}, {"type": "Act"})"));
    CHECK(rig.tick() == "-Run +Walk");
}

TEST_CASE("a game's value types work in keys, params, Set, == and Log") {
    Rig rig;
    rig.registry.value_type<Stance>("stance");
    rig.registry.value_type<Order>("order");
    Order obeyed;
    rig.registry.action(
        "Obey",
        [&](const Order& order, Stance usual, Stance& taken) {
            obeyed = order;
            taken = usual;
        },
        param<Order>("order"), param<Stance>("usual", {.default_value = Stance::Crouch}),
        output<Stance>("taken"));
    const auto tree_with = [](const std::string& order) {
        return tree_of(R"({"type": "MemSequence", "children": [
            {"type": "Check", "params": {"expr": "order != wanted"}},
            {"type": "Set", "params": {"key": "order", "value": )" +
                           order + R"(}},
            {"type": "Obey", "params": {"order": {"key": "order"}, "taken": {"key": "stance"}}},
            {"type": "Log", "params": {"message": {"key": "stance"}}},
            {"type": "Check", "params": {"expr": "order == wanted"}}]})",
                       R"("order": {"type": "order"}, "stance": {"type": "stance"},
                          "wanted": {"type": "order", "default": {"target": "gate", "route": [[1, 2, 3]]}})");
    };
    const auto errors_of = [&](const std::string& order) {
        return rig.load(tree_with(order)).diagnostics().to_string();
    };
    CHECK(contains(errors_of(R"({"stance": "lie"})"), "crouch"));
    CHECK(contains(errors_of(R"({"tagret": "gate"})"), "tagret"));
    CHECK(contains(errors_of(R"({"key": "stance"})"), "must be an order"));

    rig.start(tree_with(R"({"route": [[1, 2, 3]], "target": "gate"})"));
    rig.tick();
    CHECK(rig.status() == Status::Success);
    CHECK((obeyed == Order{"gate", Stance::Stand, {{1, 2, 3}}}));
    CHECK(rig.keys().get<Stance>("stance") == Stance::Crouch);
    REQUIRE(rig.log.size() == 1);
    CHECK(rig.log[0].ends_with(": crouch"));

    const Order flee{"somewhere beyond the small-string buffer", Stance::Crouch, {}};
    rig.keys().set("order", flee);
    rig.edit(tree_with(R"({"key": "wanted"})"));
    CHECK((rig.keys().get<Order>("order") == flee));
    CHECK(rig.keys().set("order", Stance::Stand).error() == Error::WrongType);
}

}  // namespace graft::testing

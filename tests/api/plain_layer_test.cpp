// Node types and value types that are made at run time, from data and plain functions.
#include <algorithm>
#include <cstdint>
#include <functional>

#include "support/rig.hpp"

namespace graft::testing {
namespace {

Rig& rig_of(const NodeView& node) {
    return *static_cast<Rig*>(node.user());
}

template <class T>
const T& plain_param(NodeCall& call, std::size_t index, DynamicValue& holder) {
    holder = call.param(index).get(call.context());
    return *static_cast<const T*>(holder.data());
}

Outcome succeed_plainly(NodeCall& /*call*/) {
    return Status::Success;
}

/// A value of this type is one std::int32_t, though the registry is not told so.
ObjectType plain_integer() {
    return {.size = sizeof(std::int32_t),
            .alignment = alignof(std::int32_t),
            .serialize = [](void* /*user*/, Archive& archive, void* object) {
                archive.value(*static_cast<std::int32_t*>(object));
            }};
}

/// It runs for "steps" ticks. Each notes the ticks of this run, then those of all runs.
void add_plain_count(Rig& rig) {
    const std::int64_t two = 2;
    NodeDefinition count{.name = "Count", .user = &rig};
    count.params = {{.name = "steps", .type = "int", .default_value = &two, .min = 1, .max = 3}};
    count.state_type = StorageDefinition{plain_integer()};
    count.memory_type = StorageDefinition{plain_integer()};
    count.start = [](NodeCall& call) { rig_of(call).note("start"); };
    count.tick = [](NodeCall& call) -> Outcome {
        const int in_run = ++*static_cast<std::int32_t*>(call.state());
        const int in_all = ++*static_cast<std::int32_t*>(call.memory());
        rig_of(call).note(std::to_string(in_run) + '/' + std::to_string(in_all));
        DynamicValue steps;
        return in_run < plain_param<std::int64_t>(call, 0, steps) ? Status::Running : Status::Success;
    };
    count.halt = [](NodeCall& call, HaltReason reason) { rig_of(call).note(std::string{to_string(reason)}); };
    count.end = [](NodeCall& call, Ending /*ending*/) { rig_of(call).note("end"); };
    rig.registry.add(count);
}

TEST_CASE_FIXTURE(Rig, "a plain action has params, a State, a Memory and every hook") {
    add_plain_count(*this);
    start(tree_of(R"({"type": "Count"})"));
    CHECK(tick() == "start 1/1");
    CHECK(tick() == "2/2 end");
    CHECK(tick() == "start 1/3");

    const SaveResult saved = world().save();
    REQUIRE(static_cast<bool>(saved));
    CHECK(tick() == "2/4 end");
    REQUIRE(static_cast<bool>(world().load_save(saved.bytes())));
    REQUIRE(static_cast<bool>(edit(tree_of(R"({"type": "Count", "params": {"steps": {"expr": "99"}}})"))));
    CHECK(tick() == "2/4");
    CHECK(tick() == "3/5 end");

    CHECK(tick() == "start 1/6");
    world().reset(agent);
    CHECK(tick() == "reset end start 1/1");
    CHECK(contains(edit(tree_of(R"({"type": "Count", "params": {"steps": 4}})")).diagnostics().to_string(),
                   "steps"));
}

TEST_CASE_FIXTURE(Rig, "a plain decorator can refuse, and a plain composite steers its children") {
    NodeDefinition gate{.name = "Gate", .kind = NodeKind::Decorator, .user = this};
    gate.params = {{.name = "shut", .form = ParamForm::Condition}};
    gate.refuses = [](NodeCall& call) {
        DynamicValue shut;
        return plain_param<bool>(call, 0, shut);
    };
    gate.tick = [](NodeCall& call) -> Outcome {
        DynamicValue shut;
        return plain_param<bool>(call, 0, shut) ? Status::Failure : call.children()[0].tick();
    };
    registry.add(gate);
    registry.add({.name = "Backwards", .kind = NodeKind::Composite, .tick = [](NodeCall& call) -> Outcome {
                      call.children()[1].tick();
                      return call.children()[0].tick();
                  }});
    CHECK(registry.find_node("Gate")->traits.can_refuse);
    start(tree_of(R"({"type": "MemSelector", "children": [
        {"type": "Gate", "params": {"shut": "n == 0"}, "child": {"type": "MemSequence", "abort": "lower_priority",
         "children": [{"type": "Sees"}, {"type": "Backwards", "children": [{"type": "Run"}, {"type": "Act"}]}]}},
        {"type": "Walk"}]})",
                  R"("n": {"type": "int"})"));
    sees = true;
    CHECK(tick() == "+Walk");
    CHECK(tick() == "Walk");
    keys().set("n", 1);
    CHECK(tick() == "Sees -Walk Sees Act +Run");
}

TEST_CASE_FIXTURE(Rig, "a plain condition that returns running has failed, and a plain action can sleep") {
    registry.add({.name = "Dither", .kind = NodeKind::Condition, .tick = [](NodeCall& /*call*/) -> Outcome {
                      return Status::Running;
                  }});
    registry.add({.name = "Doze", .can_sleep = true, .user = this, .tick = [](NodeCall& call) {
                      rig_of(call).note("Doze");
                      return call.context().sleep_for(0.2);
                  }});
    start(tree_of(R"({"type": "MemSelector", "children": [{"type": "Dither"}, {"type": "Doze"}]})"));
    CHECK(tick() == "Doze");
    CHECK(tick().empty());
    CHECK(tick() == "Doze");
}

TEST_CASE_FIXTURE(Rig, "a value type that is known only by name works in params, keys and a Blackboard") {
    registry.add_value_type("mood", plain_integer());
    registry.add_value_type("rank", plain_integer());
    NodeDefinition cheer{.name = "Cheer", .kind = NodeKind::Service};
    cheer.params = {{.name = "from", .type = "mood"},
                    {.name = "to", .type = "mood", .form = ParamForm::Output}};
    cheer.tick = [](NodeCall& call) -> Outcome {
        DynamicValue from;
        const std::int32_t better = plain_param<std::int32_t>(call, 0, from) + 1;
        call.param(1).set(call.context(), &better);
        return Status::Success;
    };
    registry.add(cheer);
    const auto cheering = [](const std::string& key) {
        return tree_of(
            R"({"type": "Run", "services": [{"type": "Cheer", "params": {"from": {"key": ")" + key +
                R"("}, "to": {"key": "m"}}}]})",
            R"("m": {"type": "mood", "default": 3}, "r": {"type": "rank"}, "x": {"type": "float"})");
    };
    start(cheering("m"));
    tick();
    CHECK(keys().type_of("m") == "mood");
    CHECK(keys().type_of("gone").empty());
    std::int32_t mood = 0;
    CHECK(static_cast<bool>(keys().get_as("m", "mood", &mood)));
    CHECK(mood == 4);
    mood = 10;
    CHECK(static_cast<bool>(keys().set_as("m", "mood", &mood)));
    tick();
    CHECK(keys().get_json("m") == "11");
    const std::int64_t whole = 7;
    CHECK(static_cast<bool>(keys().set_as("x", "int", &whole)));
    CHECK(keys().get<double>("x") == 7);
    CHECK(log.empty());

    for (const char* wrong : {"rank", "int", "", "unknown"}) {
        CHECK(keys().get_as("m", wrong, &mood).error() == Error::WrongType);
        CHECK(keys().set_as("m", wrong, &mood).error() == Error::WrongType);
    }
    CHECK(keys().get_as("gone", "mood", &mood).error() == Error::UnknownKey);
    CHECK(mood == 10);
    CHECK(keys().get_json("m") == "11");
    CHECK(edit(cheering("r")).outcome() == ReloadOutcome::Refused);
}

TEST_CASE("a plain type's user data is released once, after its last registry and world") {
    int releases = 0;
    {
        std::optional<World<>> world;
        {
            Registry<> registry;
            registry.add({.name = "Plain",
                          .user = &releases,
                          .release = [](void* user) { ++*static_cast<int*>(user); },
                          .tick = &succeed_plainly});
            world.emplace(Registry<>{registry});
        }
        CHECK(releases == 0);
    }
    CHECK(releases == 1);
}

TEST_CASE("a registry lists its node types, then its services") {
    const Rig rig;
    const std::vector<const NodeDefinition*> all = rig.registry.definitions();
    CHECK(all.front() == rig.registry.find_node("Act"));
    CHECK(all.back() == rig.registry.find_service("Set"));
    CHECK(std::ranges::count(all, rig.registry.find_node("Cooldown")) == 1);
}

TEST_CASE("each mistake in a plain definition is named, and no tree loads") {
    const std::int64_t nine = 9;
    const auto with_param = [](const ParamDefinition& param) {
        return [param](NodeDefinition& type) { type.params.push_back(param); };
    };
    const auto with_traits = [](const NodeTraits& traits) {
        return [traits](NodeDefinition& type) { type.traits = traits; };
    };
    const std::vector<std::pair<std::function<void(NodeDefinition&)>, std::string>> table{
        {[](NodeDefinition& type) { type.tick = nullptr; }, R"("Plain" has no tick function)"},
        {[](NodeDefinition& type) { type.name = ""; }, "registered without a name"},
        {[](NodeDefinition& type) { type.name = "Walk"; }, R"("Walk" is registered twice)"},
        {[](NodeDefinition& type) { type.state_type = StorageDefinition{}; },
         "has a State or Memory that needs"},
        {[](NodeDefinition& type) { type.refuses = [](NodeCall& /*call*/) { return true; }; },
         "cannot refuse"},
        {[](NodeDefinition& type) {
             type.kind = NodeKind::Condition;
             type.state_type = StorageDefinition{plain_integer()};
         },
         "never runs, so it has no State"},
        {with_param({.name = "n", .type = "int"}), "is declared twice"},
        {with_param({.name = "p"}), "has a type that is not registered"},
        {with_param({.name = "p", .type = "mood"}), "call Registry::add_value_type"},
        {with_param({.name = "p", .type = "int", .default_value = &nine, .max = 3}),
         "a default outside its range"},
        {with_param({.name = "p", .type = "int", .min = 2, .max = 1}), "a min above its max"},
        {with_param({.name = "p", .type = "string", .min = 2}), "is not a number"},
        {with_param({.name = "p", .form = ParamForm::KeyName, .default_value = &nine}),
         "its form cannot have"},
        {with_traits({.takes_abort = true}), "only a composite can have"},
        {with_traits({.results = Results::of_child()}), "does not suit its kind"},
        {with_traits({.results_if = {{.param = "gone"}}}), R"(has no param "gone")"},
        {with_traits({.reads_event = "n"}), "must be literal text"},
        {with_traits({.words = {.failure = "{{n}} needs {cots}"}}), R"(has no param "cots")"},
    };
    for (const auto& [spoil, words] : table) {
        Rig rig;
        NodeDefinition type{
            .name = "Plain", .params = {{.name = "n", .type = "int"}}, .tick = &succeed_plainly};
        spoil(type);
        rig.registry.add(type);
        const std::string found = rig.registry.diagnostics().to_string();
        CHECK_MESSAGE(contains(found, words), found);
        CHECK_MESSAGE(rig.registry.diagnostics().size() == 1, found);
        CHECK_FALSE(static_cast<bool>(rig.load(tree_of(R"({"type": "Act"})"))));
    }
}

TEST_CASE("each mistake in a plain value type is named") {
    const auto mistakes = [](const std::string& name, const std::function<void(ObjectType&)>& spoil) {
        Registry<> registry;
        ObjectType type = plain_integer();
        spoil(type);
        registry.add_value_type(name, type);
        return registry.diagnostics().to_string();
    };
    CHECK(contains(mistakes("int", [](ObjectType& /*type*/) {}), "already taken"));
    CHECK(contains(mistakes("", [](ObjectType& /*type*/) {}), "without a name"));
    CHECK(contains(mistakes("mood", [](ObjectType& type) { type.serialize = nullptr; }), "serialize"));
    CHECK(contains(mistakes("mood", [](ObjectType& type) { type.size = 0; }), "size"));
    CHECK(contains(mistakes("mood", [](ObjectType& type) { type.alignment = 3; }), "alignment"));
    CHECK(contains(mistakes("mood", [](ObjectType& type) { type.destroy = [](void*, void*) {}; }), "copy"));
}

}  // namespace
}  // namespace graft::testing
